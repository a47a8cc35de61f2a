package probe;

import java.io.ByteArrayOutputStream;
import java.lang.ref.Reference;
import java.util.*;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.*;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells values by what they hold or do, without what varies between runs or is private to an implementation. */
@SuppressWarnings("unchecked")
final class Show {
  private static final Map<Class<?>, String> PUBLIC_NAMES = new HashMap<>();

  static {
    for (Class<?> type : Api.CLASSES) {
      PUBLIC_NAMES.put(type, type.getSimpleName());
    }
  }

  private Show() {}

  /** Names the class, or its nearest superclass that is in the library's scope. */
  static String type(Class<?> type) {
    String name = PUBLIC_NAMES.get(type);
    return name != null ? name : type(type.getSuperclass());
  }

  static String types(Sample sample) {
    StringJoiner names = new StringJoiner(" ");
    for (Class<?> type : Api.CLASSES) {
      if (sample.is(type)) {
        names.add(type.getSimpleName());
      }
    }
    return names.toString();
  }

  /** Leaves out the message, in which the library follows ART and not the JDK. */
  static String thrown(Throwable thrown) { return "throws " + type(thrown.getClass()); }

  static String result(Member member, Sample receiver, Object self, Object result) {
    if (result == self && result != null && mayChange(result)) {
      return "this";
    }
    if (self != null && member.name.equals("hashCode") && result.equals(System.identityHashCode(self))) {
      return "identity";
    }
    if (self != null && member.name.equals("toString") && result.equals(defaultText(self))) {
      return "identity";
    }
    return value(Exclusions.specifiedPart(member, receiver, result));
  }

  private static String defaultText(Object value) {
    return value.getClass().getName() + "@" + Integer.toHexString(value.hashCode());
  }

  static boolean mayChange(Object value) {
    return !(value == null || value instanceof String || value instanceof Integer || value instanceof Long || value instanceof Double);
  }

  static String value(Object value) {
    if (value instanceof Double) {
      return "double " + Long.toHexString(Double.doubleToLongBits((Double) value)); // the methods that print numbers have their own calls
    }
    if (!mayChange(value)) {
      return String.valueOf(value);
    }
    try {
      return content(value);
    } catch (RuntimeException thrown) {
      return thrown(thrown);
    }
  }

  private static String content(Object value) {
    if (value instanceof Collection) {
      return ((Collection<?>) value).size() + rest(((Collection<?>) value).iterator());
    }
    if (value instanceof Map) {
      return "map " + content(((Map<?, ?>) value).entrySet());
    }
    if (value instanceof Map.Entry) {
      return value(((Map.Entry<?, ?>) value).getKey()) + "=" + value(((Map.Entry<?, ?>) value).getValue());
    }
    if (value instanceof Iterator) {
      return rest((Iterator<?>) value);
    }
    if (value instanceof Object[]) {
      return value.getClass().getSimpleName() + rest(Arrays.asList((Object[]) value).iterator());
    }
    if (value.getClass().isArray()) {
      return Arrays.deepToString(new Object[] {value});
    }
    if (value instanceof Throwable) {
      Throwable error = (Throwable) value;
      return type(error.getClass()) + "(" + error.getMessage() + ", " + value(error.getCause()) + ", " + value(error.getSuppressed()) + ")";
    }
    if (value instanceof Matcher) {
      Matcher matcher = (Matcher) value;
      return matcher.start() + " " + matcher.group() + " " + matcher.group(matcher.groupCount());
    }
    if (value instanceof Pattern) {
      return Arrays.toString(((Pattern) value).split("Ab, ab\na.b"));
    }
    if (value instanceof ByteArrayOutputStream) {
      return Arrays.toString(((ByteArrayOutputStream) value).toByteArray());
    }
    if (value instanceof Random) {
      return "random " + ((Random) value).nextLong();
    }
    if (value instanceof Reference) {
      return "refers to " + value(((Reference<?>) value).get());
    }
    if (value instanceof ThreadLocal) {
      return "local " + value(((ThreadLocal<?>) value).get());
    }
    if (value instanceof AtomicReference) {
      return "atomic " + value(((AtomicReference<?>) value).get());
    }
    if (value instanceof Thread) {
      return "thread " + ((Thread) value).getName();
    }
    String behavior = behavior(value);
    if (behavior != null) {
      return behavior;
    }
    String text = value.toString();
    return text.equals(defaultText(value)) ? type(value.getClass()) : text;
  }

  private static String rest(Iterator<?> items) {
    StringBuilder text = new StringBuilder("[");
    while (items.hasNext()) {
      text.append(value(items.next())).append(' ');
    }
    return text.append(']').toString();
  }

  /** Tries a function on a few inputs. It returns null for what is no function. */
  private static String behavior(Object f) {
    if (f instanceof Subclasses.Log) {
      return f.toString();
    }
    if (f instanceof Comparator) {
      Comparator<Object> order = (Comparator<Object>) f;
      Map.Entry<?, ?> low = Map.entry(1, 9), high = Map.entry(2, 8);
      return tried(() -> order.compare(1, 2), () -> order.compare(4, 2), () -> order.compare(2, 2), () -> order.compare(null, 2),
          () -> order.compare(2, null), () -> order.compare("a", "B"), () -> order.compare(low, high));
    }
    if (f instanceof Function) {
      return tried(() -> ((Function<Object, ?>) f).apply(3));
    }
    if (f instanceof BiFunction) {
      return tried(() -> ((BiFunction<Object, Object, ?>) f).apply(3, 4));
    }
    if (f instanceof Predicate) {
      return tried(() -> ((Predicate<Object>) f).test(1), () -> ((Predicate<Object>) f).test(2));
    }
    if (f instanceof Consumer) {
      ((Consumer<Object>) f).accept(3);
      return "consumer";
    }
    if (f instanceof IntUnaryOperator) {
      return tried(() -> ((IntUnaryOperator) f).applyAsInt(3));
    }
    if (f instanceof LongUnaryOperator) {
      return tried(() -> ((LongUnaryOperator) f).applyAsLong(3));
    }
    return f instanceof DoubleUnaryOperator ? tried(() -> ((DoubleUnaryOperator) f).applyAsDouble(3)) : null;
  }

  static String tried(Supplier<?>... attempts) {
    StringJoiner text = new StringJoiner(", ");
    for (Supplier<?> attempt : attempts) {
      try {
        text.add(value(attempt.get()));
      } catch (RuntimeException thrown) {
        text.add(thrown(thrown));
      }
    }
    return text.toString();
  }

  /** Keeps a text on one line of ASCII. */
  static String escaped(String text) {
    StringBuilder line = new StringBuilder();
    for (char c : text.toCharArray()) {
      if (c >= ' ' && c <= '~') {
        line.append(c);
      } else {
        line.append("\\u{").append(Integer.toHexString(c)).append('}');
      }
    }
    return line.toString();
  }
}
