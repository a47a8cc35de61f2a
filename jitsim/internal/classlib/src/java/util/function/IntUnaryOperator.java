package java.util.function;

public interface IntUnaryOperator {
  int applyAsInt(int value);
  default IntUnaryOperator andThen(IntUnaryOperator next) {
    return value -> next.applyAsInt(applyAsInt(value));
  }

  default IntUnaryOperator compose(IntUnaryOperator first) { return first.andThen(this); }

  static IntUnaryOperator identity() { return value -> value; }
}
