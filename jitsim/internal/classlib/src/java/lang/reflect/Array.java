package java.lang.reflect;

/** Compilers call this for arrays of several dimensions. */
public final class Array {
  private Array() {}

  public static native Object newInstance(Class<?> component, int length);
  public static native int getLength(Object array);
  public static Object newInstance(Class<?> element, int... lengths) {
    if (lengths.length == 0) {
      throw new IllegalArgumentException("Empty dimensions array.");
    }
    Class<?>[] components = new Class<?>[ lengths.length ];
    for (int i = lengths.length - 1; i >= 0; i--) {
      if (lengths[i] < 0) {
        throw new NegativeArraySizeException("Dimension " + i + ": " + lengths[i]);
      }
      components[i] = i == lengths.length - 1 ? element : newInstance(components[i + 1], 0).getClass();
    }
    return nested(components, lengths, 0);
  }

  private static Object nested(Class<?>[] components, int[] lengths, int depth) {
    Object array = newInstance(components[depth], lengths[depth]);
    for (int i = 0; depth + 1 < lengths.length && i < lengths[depth]; i++) {
      ((Object[]) array)[i] = nested(components, lengths, depth + 1);
    }
    return array;
  }
}
