package java.util.function;

public interface DoubleUnaryOperator {
  double applyAsDouble(double value);
  default DoubleUnaryOperator andThen(DoubleUnaryOperator next) {
    return value -> next.applyAsDouble(applyAsDouble(value));
  }

  default DoubleUnaryOperator compose(DoubleUnaryOperator first) { return first.andThen(this); }

  static DoubleUnaryOperator identity() { return value -> value; }
}
