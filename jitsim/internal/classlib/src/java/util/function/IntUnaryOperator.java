package java.util.function;

import java.util.Objects;

public interface IntUnaryOperator {
  int applyAsInt(int value);
  default IntUnaryOperator andThen(IntUnaryOperator next) {
    Objects.requireNonNull(next);
    return value -> next.applyAsInt(applyAsInt(value));
  }

  default IntUnaryOperator compose(IntUnaryOperator first) { return first.andThen(this); }

  static IntUnaryOperator identity() { return value -> value; }
}
