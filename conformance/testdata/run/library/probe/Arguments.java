package probe;

import static java.util.Arrays.asList;
import static probe.Sample.constants;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.*;
import java.util.function.Supplier;
import probe.Subclasses.Color;

/** Chooses the values to try for a parameter, by its type and by what the method does with it. */
final class Arguments {
  private static final List<Sample> INDEXES = constants(-1, 0, 1, 2, 3, 5, 'a' + 0);
  private static final List<Sample> INTS = constants(0, 1, -1, 2, 7, 10, 16, 33, -200, 46_341, Integer.MAX_VALUE, Integer.MIN_VALUE);
  private static final List<Sample> CODE_POINTS = constants(-1, 0, 9, 10, 16, 0x1c, 0x20, 36, 0x37, 0x5a, 0x61, 0x85, 0xa0, 0xaa, 0xdf,
      0x130, 0x1c5, 0x3c2, 0x664, 0x2003, 0x4e2d, 0xd83d, 0xff21, 0xff5a, 0x10400, 0x1f600, 0x110000);
  private static final List<Sample> LONGS = constants(0L, 1L, -1L, 7L, -200L, 3_037_000_500L, Long.MAX_VALUE, Long.MIN_VALUE);
  private static final List<Sample> FLOATS = constants(0f, -0f, 1f, -2.5f, 0.1f, 0.49999997f, 1e10f, Float.MIN_VALUE, Float.MAX_VALUE,
      Float.NaN, Float.NEGATIVE_INFINITY);
  private static final List<Sample> DOUBLES = constants(0.0, -0.0, 1.0, -1.0, -2.5, 0.1, 0.49999999999999994, 3.0, 1e-4, 1e19,
      Double.MIN_VALUE, Double.MAX_VALUE, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
  private static final List<Sample> CHARS = constants('a', 'Z', '7', ' ', '\n', '\u00a0', '\u00df', '\u01c5', '\u0664', '\ud83d', '\ude00');
  private static final List<Sample> STRINGS = constants(null, "", "a", "ab", "AB", "\u00e9\ud83d\ude00");
  private static final List<Sample> ITEMS = constants(null, 1, 2, 17, 4, "a", Map.entry(1, 2));
  private static final List<Sample> ENUM_ITEMS = constants(null, 1, Color.RED, Color.GREEN, Color.BLUE, Subclasses.Size.SMALL);
  private static final List<Sample> NUMERALS = constants(null, "", "0", "-0", "+7", "-", "010", "0x1F", "-#80", "0x-1", "127", "128", "-129",
      "32768", "zz", "2147483648", "-2147483648", "4294967295", "9223372036854775808", "-9223372036854775808", "18446744073709551616",
      " 1.5f ", "1e-400", ".5e1", "1_0", "0x1.8p1", "NaN", "-Infinity", "inf", "TRUE", "\u0664");
  private static final List<Sample> CHARSETS = constants("UTF-8", "utf8", "US-ASCII", "ISO-8859-1", "latin1");
  private static final List<Sample> PATTERNS = constants(null, "", "a", ",\\s*", "(a)(b)?", "(?i)ab", "[^a-c&&\\w]+", "\\bab\\b|^$", "a{2,}?|b*+",
      "(?<n>.)\\k<n>?", "(?<=a)b|(?!a).$", "(?>a|ab)\\p{Lower}", "\\Qa.b\\E", "\\x61\\u0062?\\t?", "[\\d\\h\\v]|\\R", "\\p{L}\\P{Lu}", "(?i)\\p{Lu}",
      "\\p{IsAlphabetic}+", "(", "a{2,1}", "[b-a]");
  private static final List<Sample> TEMPLATES = constants("", "-", "<$0>", "$1$2", "${word}", "\\$", "$", "$9");
  private static final List<Sample> FORMATS = constants(null, "", "%s", "%-6S|%n", "%.2s%%", "%b %h", "%c", "%d", "%,+012d", "%(d", "%#x %<o", "%2$s %1$s",
      "%f", "%,.1f", "%10.3e", "%g", "%a", "% 08.0f", "%q", "%-d", "%", "%s %s %s");
  private static final List<Sample> FORMATTED = constants(null, new Object[] {null}, new Object[] {"text", 1}, new Object[] {-1_234_567, 2},
      new Object[] {(byte) -1}, new Object[] {'x'}, new Object[] {1234.55}, new Object[] {-1e-5f}, new Object[] {Double.NaN});
  private static final Map<Class<?>, List<Sample>> BY_TYPE = new HashMap<>();

  static {
    BY_TYPE.put(boolean.class, constants(false, true));
    BY_TYPE.put(byte.class, constants((byte) 0, (byte) 2, (byte) -1, Byte.MIN_VALUE));
    BY_TYPE.put(short.class, constants((short) 0, (short) 2, (short) -300, Short.MAX_VALUE));
    BY_TYPE.put(char.class, CHARS);
    BY_TYPE.put(long.class, LONGS);
    BY_TYPE.put(float.class, FLOATS);
    BY_TYPE.put(double.class, DOUBLES);
    BY_TYPE.put(String.class, STRINGS);
    BY_TYPE.put(CharSequence.class, join(STRINGS, Receivers.named("StringBuilder", "Letters")));
    addArrays(() -> new boolean[0], () -> new boolean[] {true, false, true});
    addArrays(() -> new byte[0], () -> new byte[] {-1, 0, 2}, () -> new byte[] {97, -61, -87, -16, -97});
    addArrays(() -> new short[0], () -> new short[] {-300, 0, 2}, () -> new short[] {2, -1, 0, 2, 1});
    addArrays(() -> new char[0], () -> new char[] {'7', 'Z', 'a'}, () -> new char[] {'b', '\ud83d', '\ude00', 'a', '\u00e9'});
    addArrays(() -> new int[0], () -> new int[] {1, 2, 3}, () -> new int[] {3, 0, -1, 2, 1});
    addArrays(() -> new long[0], () -> new long[] {-200, 1, 7}, () -> new long[] {7, Long.MIN_VALUE, 0, 7, 1});
    addArrays(() -> new float[0], () -> new float[] {-0f, 0f, Float.NaN}, () -> new float[] {Float.NaN, 0f, -0f, 1f, -2.5f});
    addArrays(() -> new double[0], () -> new double[] {-0.0, 0.0, Double.NaN}, () -> new double[] {Double.NaN, 0.0, -0.0, 1.0, -2.5});
    addArrays(() -> new Object[0], () -> new Integer[] {1, 2, 17}, () -> new Object[] {4, 1, 17, 2, 1}, () -> new String[] {"b", null});
    addArrays(() -> new CharSequence[0], () -> new CharSequence[] {"a", null, new StringBuilder("b")});
    addArrays(() -> new Enum<?>[0], () -> new Color[] {Color.BLUE, Color.RED});
    addArrays(() -> new Map.Entry<?, ?>[0], () -> new Map.Entry<?, ?>[] {Map.entry(1, 2), Map.entry(2, 3)},
        () -> new Map.Entry<?, ?>[] {Map.entry(1, 2), Map.entry(1, 3)});
    addArrays(() -> new StackTraceElement[0], () -> new StackTraceElement[1]);
    BY_TYPE.put(Iterable.class, constants(null, asList(), asList("a", null, "b")));
    BY_TYPE.put(Enum.class, constants(null, Color.RED, Color.GREEN, Color.BLUE));
    BY_TYPE.put(Collection.class, orNull(Receivers.named("empty ArrayList", "ArrayList", "mixed ArrayList", "reversed TreeSet",
        "PriorityQueue", "singleton", "EnumSet", "empty EnumSet")));
    BY_TYPE.put(List.class, orNull(Receivers.named("empty ArrayList", "ArrayList", "LinkedList", "Squares", "List.of", "asList")));
    BY_TYPE.put(Set.class, orNull(Receivers.named("empty HashSet", "TreeSet")));
    BY_TYPE.put(Map.class, orNull(Receivers.named("empty HashMap", "LinkedHashMap", "HashMap of null", "reversed TreeMap", "EnumMap")));
    BY_TYPE.put(Runnable.class, constants((Object) null));
    BY_TYPE.put(PrintStream.class, Receivers.named("ByteArrayOutputStream.PrintStream"));
    BY_TYPE.put(PrintWriter.class, Receivers.named("StringWriter.PrintWriter"));
  }

  private Arguments() {}

  private static List<Sample> join(List<Sample> first, List<Sample> second) {
    List<Sample> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }

  private static List<Sample> orNull(List<Sample> samples) { return join(constants((Object) null), samples); }

  /** The first array gives the type of parameter that they all are for. */
  private static void addArrays(Supplier<?>... arrays) {
    List<Sample> samples = new ArrayList<>();
    for (Supplier<?> array : arrays) {
      samples.add(new Sample(Show.value(array.get()), array));
    }
    BY_TYPE.put(arrays[0].get().getClass(), orNull(samples));
  }

  static boolean wantsEnums(Member member) { return member.is("Enum"); }

  /** Multiplies the number of calls for a method that interprets a little language. */
  static int weight(Member member) { return member.is("String.format(", "String.split", "String.replace", "Pattern.compile") ? 4 : 1; }

  static List<Sample> suiting(Member member, int index, boolean enums) {
    Class<?> type = member.parameters[index];
    List<Sample> samples = type == int.class ? ints(member) : type == String.class ? strings(member, index) : null;
    if (samples != null) {
      return samples;
    }
    if (type == Object.class) {
      return objects(member, enums);
    }
    if (type == Object[].class && member.named("format", "formatted", "printf")) {
      return FORMATTED;
    }
    if (type == Object[].class && member.name.startsWith("deep")) {
      return join(BY_TYPE.get(type), constants((Object) new Object[] {new int[] {1}, new Object[] {new char[] {'a'}, null}}));
    }
    samples = new ArrayList<>(BY_TYPE.containsKey(type) ? BY_TYPE.get(type) : orNull(Receivers.instancesOf(type)));
    samples.removeIf(sample -> sample.holdsEnums && !enums);
    return samples;
  }

  private static List<Sample> ints(Member member) {
    if (member.is("Character.", "String.indexOf(int)", "String.lastIndexOf(int)") || member.named("appendCodePoint")) {
      return CODE_POINTS;
    }
    if (member.is("Pattern.compile")) {
      return constants(0, 1, 2, 4, 8, 16, 32, 66, 1 << 20);
    }
    return member.is("Math.", "Integer.", "Long.", "Short.", "Byte.", "Float.", "Atomic", "Random.nextInt") ? INTS : INDEXES;
  }

  private static List<Sample> strings(Member member, int index) {
    if (Number.class.isAssignableFrom(member.owner) || member.owner == Boolean.class) {
      return NUMERALS;
    }
    if (member.named("format", "printf")) {
      return FORMATS;
    }
    if (member.is("String.new(byte", "String.getBytes", "Charset.forName")) {
      return CHARSETS;
    }
    if (member.named("matches", "split", "compile") || member.is("String.replaceAll", "String.replaceFirst") && index == 0) {
      return PATTERNS;
    }
    if (member.named("replaceAll", "replaceFirst", "quoteReplacement")) {
      return TEMPLATES;
    }
    if (member.is("Locale.")) {
      return constants(null, "", "en", "Fr");
    }
    if (member.is("Class.forName")) {
      return constants(null, "java.lang.String", "probe.Subclasses$Color", "[I", "[[Lprobe.Show;", "int", "probe.Missing", "probe/Show");
    }
    return member.is("Enum.valueOf", "Matcher.group") ? constants(null, "RED", "word") : STRINGS;
  }

  private static List<Sample> objects(Member member, boolean enums) {
    if (member.is("System.arraycopy", "Array.getLength", "Objects.deepEquals")) {
      return join(BY_TYPE.get(int[].class), join(BY_TYPE.get(Object[].class), constants("a")));
    }
    if (member.name.equals("equals") && member.hasReceiver) {
      return join(constants(null, 1, "a", asList(3, 17, 1, 2, 1), Collections.singleton(1), Collections.singletonMap(1, 2), Map.entry(1, 2)),
          member.owner.isInterface() || member.owner == Object.class ? constants() : Receivers.instancesOf(member.owner));
    }
    if (member.is("Comparable.")) {
      return Receivers.instancesOf(Comparable.class);
    }
    if (member.is("AssertionError.")) {
      return join(ITEMS, Receivers.named("Exception"));
    }
    return enums ? ENUM_ITEMS : ITEMS;
  }
}
