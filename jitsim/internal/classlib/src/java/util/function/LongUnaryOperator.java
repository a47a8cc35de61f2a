package java.util.function;

public interface LongUnaryOperator {
  long applyAsLong(long value);
  default LongUnaryOperator andThen(LongUnaryOperator next) {
    return value -> next.applyAsLong(applyAsLong(value));
  }

  default LongUnaryOperator compose(LongUnaryOperator first) { return first.andThen(this); }

  static LongUnaryOperator identity() { return value -> value; }
}
