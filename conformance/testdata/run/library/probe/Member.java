package probe;

import java.util.StringJoiner;

/** A method, constructor or field of the library, which Api.call reaches by its number. */
final class Member {
  final int number;
  final Class<?> owner;
  final String name;
  final boolean hasReceiver;
  final Class<?>[] parameters;
  /** Reads like "List.add(int,Object)". */
  final String title;

  Member(int number, Class<?> owner, String name, boolean hasReceiver, Class<?>... parameters) {
    this.number = number;
    this.owner = owner;
    this.name = name;
    this.hasReceiver = hasReceiver;
    this.parameters = parameters;
    StringJoiner text = new StringJoiner(",", owner.getSimpleName() + "." + name + "(", ")");
    for (Class<?> parameter : parameters) {
      text.add(parameter.getSimpleName());
    }
    title = text.toString();
  }

  /** Tells whether the title starts with one of the given texts. */
  boolean is(String... starts) {
    for (String start : starts) {
      if (title.indexOf(start) == 0) { // the interpreter has this in Go, and startsWith only in Java
        return true;
      }
    }
    return false;
  }

  boolean named(String... names) {
    for (String candidate : names) {
      if (name.equals(candidate)) {
        return true;
      }
    }
    return false;
  }
}
