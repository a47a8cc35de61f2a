package java.util;

/** What a view lets its holder do with the collection behind it. */
final class Access {
  /** The synchronized views, which with one thread need no lock. */
  static final Access OPEN = new Access();
  /** The unmodifiable views. They refuse even a change that would have no effect. */
  static final Access READ_ONLY = new Access();
  /** The results of List.of and the like. They also refuse a question about null. */
  static final Access IMMUTABLE = new Access();

  private Access() {}

  <T> T toChange(T target) {
    if (this != OPEN) {
      throw new UnsupportedOperationException();
    }
    return target;
  }

  Object toFind(Object item) { return this == IMMUTABLE ? Objects.requireNonNull(item) : item; }
}
