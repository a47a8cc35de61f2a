package java.lang;

import java.io.Serializable;
import java.util.Objects;

public abstract class Enum<E extends Enum<E>> implements Comparable<E>, Serializable {
  private final String name;
  private final int ordinal;
  protected Enum(String name, int ordinal) {
    this.name = name;
    this.ordinal = ordinal;
  }

  public final String name() { return name; }

  public final int ordinal() { return ordinal; }

  public String toString() { return name; }

  public final boolean equals(Object other) { return this == other; }

  public final int hashCode() { return super.hashCode(); }

  protected final Object clone() throws CloneNotSupportedException { throw new CloneNotSupportedException(); }

  public final int compareTo(E other) {
    if (getDeclaringClass() != other.getDeclaringClass()) {
      throw new ClassCastException();
    }
    return ordinal - other.ordinal();
  }

  public final Class<E> getDeclaringClass() {
    return (Class<E>) (getClass().isEnum() ? getClass() : getClass().getSuperclass());
  }

  public static <T extends Enum<T>> T valueOf(Class<T> type, String name) {
    Objects.requireNonNull(name, "Name is null");
    if (!type.isEnum()) {
      throw new IllegalArgumentException(type + " is not an enum type.");
    }
    for (T constant : type.sharedConstants()) {
      if (constant.name().equals(name)) {
        return constant;
      }
    }
    throw new IllegalArgumentException("No enum constant " + type.getCanonicalName() + "." + name);
  }
}
