package probe;

import java.io.Serializable;
import java.util.*;

/** What is not compared with the JDK, and why. */
final class Exclusions {
  private Exclusions() {}

  static boolean excludes(Member member) {
    // Their results vary, or they act on the whole run, so Scenes calls them.
    return member.is("Runtime.", "Math.random", "Random.new()", "Collections.shuffle(List)", "Object.wait", "Thread.getStackTrace", "Thread.getId",
               "Thread.sleep", "Thread.set", "UncaughtExceptionHandler.", "Throwable.fillInStackTrace", "Throwable.printStackTrace()")
        || member.owner == System.class && !member.named("arraycopy", "lineSeparator")
        // These have no code to compare, and no sample is one of them.
        || member.owner.isInterface() && member.hasReceiver && Receivers.instancesOf(member.owner).isEmpty()
        // Only bytecode that dx does not write can get these objects. Twin.java covers them.
        || member.is("MethodHandle.", "MethodType.", "LambdaMetafactory.")
        // It stops the run.
        || member.is("Thread.start");
  }

  /** Tells whether it is up to an implementation that a sample has a type. */
  static boolean isAccident(Sample sample, Class<?> type) {
    boolean hasPrivateClass = sample.name.contains(".");
    return hasPrivateClass && (type.getSimpleName().startsWith("Abstract") || type == Serializable.class)
        || type == ListIterator.class && !sample.name.contains("listIterator")
        || sample.example instanceof Comparator && (type == Enum.class || type == Comparable.class);
  }

  static boolean excludes(Member member, Sample receiver, Object[] arguments) {
    Object self = receiver.example;
    // The names of private classes are open.
    return member.named("getClass") && !(self instanceof Number || self instanceof CharSequence || self instanceof Throwable)
        || member.named("toString") && self instanceof Comparator
        // The order in which a heap's iterator goes on after a removal is open.
        || member.is("Iterator.remove") && receiver.name.startsWith("PriorityQueue")
        // These views may refuse a change that would have no effect, and an item that they could not hold.
        || member.named("addAll", "remove", "removeAll", "removeIf", "retainAll") && receiver.name.matches("Map.of.(keySet|values)")
        || member.named("removeAll") && receiver.name.startsWith("ConcurrentHashMap.")
        || member.named("addAll") && receiver.name.equals("ConcurrentHashMap.values")
        // A bad offset and a null give false or an exception, whichever is noticed first.
        || member.is("String.regionMatches", "String.startsWith(String,int)") && Arrays.asList(arguments).contains(null)
        // ART prints the line of a frame that has no file, and the JDK does not.
        || member.is("StackTraceElement.new") && arguments[2] == null;
  }

  /** Tells whether more than one exception is right for a call, so that only its failing is compared. */
  static boolean mayThrowEither(Member member, Sample receiver, Object[] arguments) {
    // A null may not be the only thing wrong.
    return Arrays.asList(arguments).contains(null) && (member.named("insert", "copyOfRange", "compare")
               || member.is("Enum.valueOf", "Array.newInstance", "Set.of", "Map.of")
               || member.title.endsWith("addAll(int,Collection)") || member.title.endsWith("write(char[],int,int)"))
        // These check in ART's order, with its exceptions.
        || member.is("System.arraycopy", "String.getChars")
        // For a bad index, the JDK's immutable lists throw a subclass of the exception that is specified.
        || member.is("List.get") && receiver.name.endsWith("List.of")
        || member.is("Collections.swap") && List.of(3, 1, 2).equals(arguments[0]);
  }

  /** Drops from a result what the specification leaves open. */
  static Object specifiedPart(Member member, Sample receiver, Object result) {
    // Scenes checks that equal ones of these have equal hashes.
    Object self = receiver.example;
    if (member.name.equals("hashCode")
        && (receiver.holdsEnums || self instanceof Locale || self instanceof StackTraceElement || self instanceof Comparator)) {
      return "a hash";
    }
    if (member.name.equals("compareToIgnoreCase")) {
      return Integer.signum((Integer) result);
    }
    // The interpreter does not read the annotation that says whether a nested class is static, private or protected.
    if (member.name.equals("getModifiers")) {
      return (Integer) result & ~0xe;
    }
    // The JDK shuffles these at each start.
    if (member.is("Set.of", "Set.copyOf", "Map.of", "Map.copyOf")) {
      List<String> items = new ArrayList<>();
      for (Object item : result instanceof Map ? ((Map<?, ?>) result).entrySet() : (Set<?>) result) {
        items.add(Show.value(item));
      }
      Collections.sort(items);
      return items;
    }
    // These may be off in the last digit.
    if (member.is("Random.nextGaussian") || member.owner == Math.class && member.named("exp", "expm1", "log", "log10", "log1p", "pow", "cbrt", "hypot",
            "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh")) {
      return Double.doubleToLongBits((Double) result) + 8 >> 4;
    }
    return result;
  }
}
