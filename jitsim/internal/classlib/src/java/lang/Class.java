package java.lang;

import java.io.Serializable;

public final class Class<T> implements Serializable {
  /** The interpreter's number for the class. */
  private int id;
  private T[] constants;
  private Class() {}

  static native <T> Class<T> primitive(char descriptor);
  public static native Class<?> forName(String name) throws ClassNotFoundException;
  public native T newInstance() throws InstantiationException, IllegalAccessException;
  public native String getName();
  public native String getTypeName();
  public native int getModifiers();
  public native boolean isPrimitive();
  public native boolean isAssignableFrom(Class<?> other);
  public native Class<? super T> getSuperclass();
  public native Class<?> getComponentType();
  public native Class<?>[] getInterfaces();
  private native T[] callValues();
  public boolean isArray() { return getComponentType() != null; }

  public boolean isInterface() { return (getModifiers() & 0x200) != 0; }

  public boolean isEnum() { return (Object) getSuperclass() == Enum.class; }

  public boolean isInstance(Object value) { return value != null && isAssignableFrom(value.getClass()); }

  public boolean isAnonymousClass() { return getSimpleName().isEmpty(); }

  public boolean desiredAssertionStatus() { return false; }

  public String getSimpleName() {
    if (isArray()) {
      return getComponentType().getSimpleName() + "[]";
    }
    String name = getName();
    int start = name.lastIndexOf('.') + 1;
    int nested = name.lastIndexOf('$') + 1;
    if (nested > start + 1 && nested < name.length()) {
      start = nested;
      while (start < name.length() && Character.isDigit(name.charAt(start))) {
        start++;
      }
    }
    return name.substring(start);
  }

  public String getCanonicalName() {
    String name = getTypeName();
    for (int i = name.indexOf('$'); i >= 0 && i + 1 < name.length(); i = name.indexOf('$', i + 1)) {
      if (Character.isDigit(name.charAt(i + 1))) {
        return null; // it is local or anonymous, or inside such a class
      }
    }
    return name.replace('$', '.');
  }

  public String getPackageName() {
    if (isArray()) {
      return getComponentType().getPackageName();
    }
    return isPrimitive() ? "java.lang" : getName().substring(0, Math.max(getName().lastIndexOf('.'), 0));
  }

  public T[] getEnumConstants() { return isEnum() ? sharedConstants().clone() : null; }

  T[] sharedConstants() {
    if (constants == null) {
      constants = callValues();
    }
    return constants;
  }

  public T cast(Object value) {
    if (value != null && !isInstance(value)) {
      throw new ClassCastException("Cannot cast " + value.getClass().getName() + " to " + getName());
    }
    return (T) value;
  }

  public String toString() {
    return (isInterface() ? "interface " : isPrimitive() ? "" : "class ") + getName();
  }

  public <U> Class<? extends U> asSubclass(Class<U> base) {
    if (!base.isAssignableFrom(this)) {
      throw new ClassCastException(this + " cannot be cast to " + base.getName());
    }
    return (Class<? extends U>) this;
  }

  public boolean isSynthetic() { return (getModifiers() & 0x1000) != 0; }
}
