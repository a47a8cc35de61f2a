package probe;

import static java.util.Arrays.asList;

import java.io.*;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import probe.Subclasses.Color;

/** The objects that methods are called on. A method gets every one that is an instance of its class. */
final class Receivers {
  static final List<Sample> ALL = new ArrayList<>();

  static {
    addCollections();
    addMaps();
    addViews();
    addText();
    addStreams();
    addFunctions();
    addOthers();
  }

  private Receivers() {}

  static List<Sample> instancesOf(Class<?> type) {
    List<Sample> instances = new ArrayList<>();
    for (Sample sample : ALL) {
      if (sample.is(type)) {
        instances.add(sample);
      }
    }
    return instances;
  }

  private static Sample add(String name, Supplier<?> make) {
    ALL.add(new Sample(name, make));
    return ALL.get(ALL.size() - 1);
  }

  private static void addConstants(Object... values) { ALL.addAll(Sample.constants(values)); }

  private static <T extends Collection<Object>> T filled(T items) {
    items.addAll(asList(3, 17, 1, 2, 1));
    return items;
  }

  static <T extends Map<Object, Object>> T filled(T map) {
    map.put(17, 1);
    map.put(1, 2);
    map.put(2, 3);
    return map;
  }

  private static void addCollection(String name, Supplier<Collection<Object>> make) {
    add("empty " + name, make);
    add(name, () -> filled(make.get()));
  }

  private static void addCollections() {
    addCollection("ArrayList", ArrayList::new);
    addCollection("LinkedList", LinkedList::new);
    addCollection("Vector", Vector::new);
    addCollection("Stack", Stack::new);
    addCollection("ArrayDeque", ArrayDeque::new);
    addCollection("PriorityQueue", PriorityQueue::new);
    addCollection("HashSet", HashSet::new);
    addCollection("LinkedHashSet", LinkedHashSet::new);
    addCollection("TreeSet", TreeSet::new);
    add("reversed TreeSet", () -> filled(new TreeSet<>(Collections.reverseOrder())));
    add("mixed ArrayList", () -> new ArrayList<>(asList("a", null, 1)));
    add("empty EnumSet", () -> EnumSet.noneOf(Color.class));
    add("EnumSet", () -> EnumSet.of(Color.BLUE, Color.GREEN));
    add("asList", () -> asList(new Object[] {2, 1, 3}));
    add("emptyList", Collections::emptyList);
    add("emptySet", Collections::emptySet);
    add("singletonList", () -> Collections.singletonList(1));
    add("singleton", () -> Collections.singleton(1));
    add("nCopies", () -> Collections.nCopies(2, 1));
    add("empty List.of", List::of);
    add("List.of", () -> List.of(3, 1, 2));
    add("Set.of", () -> Set.of(1));
    add("Bag", Subclasses.Bag::new);
    add("Squares", Subclasses.Squares::new);
    add("Few", Subclasses.Few::new);
    for (Sample list : named("empty ArrayList", "ArrayList", "LinkedList")) {
      ALL.add(list.then("unmodifiableList", (List<?> items) -> Collections.unmodifiableList(items)));
    }
    for (Sample list : named("ArrayList", "LinkedList", "Vector", "List.of", "asList")) {
      ALL.add(list.then("subList", (List<?> items) -> items.subList(1, 3)));
    }
    for (Sample set : named("HashSet")) {
      ALL.add(set.then("unmodifiableCollection", (Set<?> items) -> Collections.unmodifiableCollection(items)));
      ALL.add(set.then("unmodifiableSet", (Set<?> items) -> Collections.unmodifiableSet(items)));
      ALL.add(set.then("synchronizedSet", (Set<?> items) -> Collections.synchronizedSet(items)));
    }
    ALL.add(named("ArrayList").get(0).then("synchronizedList", (List<?> items) -> Collections.synchronizedList(items)));
  }

  /** Returns the samples that have the given names, which must exist. */
  static List<Sample> named(String... names) {
    List<Sample> found = new ArrayList<>(ALL);
    found.removeIf(sample -> !asList(names).contains(sample.name));
    if (found.size() != names.length) {
      throw new AssertionError(Arrays.toString(names));
    }
    return found;
  }

  private static void addMap(String name, Supplier<Map<Object, Object>> make) {
    add("empty " + name, make);
    add(name, () -> filled(make.get()));
  }

  private static void addMaps() {
    addMap("HashMap", HashMap::new);
    addMap("LinkedHashMap", LinkedHashMap::new);
    addMap("TreeMap", TreeMap::new);
    addMap("ConcurrentHashMap", ConcurrentHashMap::new);
    add("reversed TreeMap", () -> filled(new TreeMap<>(Collections.reverseOrder())));
    add("HashMap of null", () -> new HashMap<>(Collections.singletonMap(1, null)));
    add("Cache", () -> filled(new Subclasses.Cache()));
    add("empty EnumMap", () -> new EnumMap<>(Color.class));
    add("EnumMap", () -> new EnumMap<>(Map.of(Color.BLUE, 1, Color.GREEN, 2)));
    add("emptyMap", Collections::emptyMap);
    add("singletonMap", () -> Collections.singletonMap(1, 2));
    add("Map.of", () -> Map.of(1, 2));
    add("Table", Subclasses.Table::new);
    add("OpenTable", Subclasses.OpenTable::new);
    for (Sample map : named("HashMap")) {
      ALL.add(map.then("unmodifiableMap", (Map<?, ?> entries) -> Collections.unmodifiableMap(entries)));
      ALL.add(map.then("synchronizedMap", (Map<?, ?> entries) -> Collections.synchronizedMap(entries)));
    }
    add("SimpleEntry", () -> new AbstractMap.SimpleEntry<>(1, 2));
    add("SimpleImmutableEntry", () -> new AbstractMap.SimpleImmutableEntry<>(1, null));
    add("Map.entry", () -> Map.entry(1, 2));
    ALL.add(named("TreeMap").get(0).then("firstEntry", (TreeMap<?, ?> map) -> map.firstEntry()));
  }

  private static <T extends Iterator<?>> T advanced(T items) {
    items.next();
    return items;
  }

  /** Adds the views of every map, and then the iterators of every collection. */
  private static void addViews() {
    for (Sample map : instancesOf(Map.class)) {
      boolean empty = ((Map<?, ?>) map.example).isEmpty();
      if (!empty || map.name.equals("emptyMap")) {
        ALL.add(map.then("keySet", (Map<?, ?> entries) -> entries.keySet()));
        ALL.add(map.then("values", (Map<?, ?> entries) -> entries.values()));
        ALL.add(map.then("entrySet", (Map<?, ?> entries) -> entries.entrySet()));
      }
      if (!empty) {
        ALL.add(map.then("entry", (Map<?, ?> entries) -> entries.entrySet().iterator().next()));
      }
    }
    for (Sample source : instancesOf(Collection.class)) {
      ALL.add(source.then("iterator", (Collection<?> items) -> items.iterator()));
      if (!((Collection<?>) source.example).isEmpty()) {
        ALL.add(source.then("iterator.next", (Collection<?> items) -> advanced(items.iterator())));
        if (source.example instanceof List) {
          ALL.add(source.then("listIterator.next", (List<?> items) -> advanced(items.listIterator())));
        }
        if (source.example instanceof Deque) {
          ALL.add(source.then("descendingIterator.next", (Deque<?> items) -> advanced(items.descendingIterator())));
        }
      }
    }
  }

  private static void addText() {
    addConstants("", "a", "abcab", " Ab, ab\t", "\u00df\u0130\u03a3\u2003", "a\ud83d\ude00b\ud83d");
    add("empty StringBuilder", StringBuilder::new);
    add("StringBuilder", () -> new StringBuilder("ab\ud83d\ude00a"));
    add("empty StringBuffer", StringBuffer::new);
    add("StringBuffer", () -> new StringBuffer("ab\ud83d\ude00a"));
    add("Letters", Subclasses.Letters::new);
    add("empty StringJoiner", () -> new StringJoiner("-", "<", ">"));
    add("StringJoiner", () -> new StringJoiner("-").add("a"));
    for (String source : asList("(?<word>a)(b)?", "\\s+", "^.*$")) {
      Sample pattern = add("Pattern " + source, () -> Pattern.compile(source));
      ALL.add(pattern.then("matcher", (Pattern compiled) -> compiled.matcher("ab a")));
      ALL.add(pattern.then("matcher.find", (Pattern compiled) -> {
        java.util.regex.Matcher matcher = compiled.matcher("c ab a");
        return matcher.find() ? matcher : null;
      }));
    }
    addConstants(StandardCharsets.UTF_8, StandardCharsets.US_ASCII, StandardCharsets.ISO_8859_1, Locale.ROOT, Locale.US);
  }

  private static void addStreams() {
    Sample bytes = add("ByteArrayOutputStream", () -> {
      ByteArrayOutputStream stream = new ByteArrayOutputStream(1);
      stream.write('a');
      return stream;
    });
    add("ByteSink", Subclasses.ByteSink::new);
    Sample chars = add("CharSink", Subclasses.CharSink::new);
    Sample text = add("StringWriter", () -> new StringWriter().append("a"));
    ALL.add(bytes.then("PrintStream", (OutputStream out) -> new PrintStream(out)));
    ALL.add(bytes.then("PrintWriter", (OutputStream out) -> new PrintWriter(out).append("held")));
    ALL.add(bytes.then("flushing PrintWriter", (OutputStream out) -> new PrintWriter(out, true)));
    ALL.add(chars.then("flushing PrintWriter", (Writer out) -> new PrintWriter(out, true)));
    ALL.add(text.then("PrintWriter", (Writer out) -> new PrintWriter(out)));
    add("broken PrintStream", () -> new PrintStream(new Subclasses.BrokenSink()).append('a'));
    add("broken PrintWriter", () -> new PrintWriter(new Subclasses.BrokenSink()).append('a'));
  }

  private static int number(Object value) { return value instanceof Integer ? (Integer) value : 7; }

  private static void addFunctions() {
    add("natural order", Comparator::<String>naturalOrder);
    add("reverse order", Collections::reverseOrder);
    Sample parity = add("by parity", () -> (Comparator<Object>) (a, b) -> number(a) % 2 - number(b) % 2);
    ALL.add(parity.then("reversed", (Comparator<?> order) -> order.reversed()));
    add("Log", Subclasses.Log::new);
    add("doubling", () -> (UnaryOperator<Object>) x -> 2 * number(x));
    add("to null", () -> (Function<Object, Object>) x -> null);
    add("combining", () -> (BinaryOperator<Object>) (x, y) -> 10 * number(x) + number(y));
    add("both to null", () -> (BiFunction<Object, Object, Object>) (x, y) -> null);
    add("odd", () -> (Predicate<Object>) x -> number(x) % 2 == 1);
    add("never", () -> (Predicate<Object>) x -> false);
    add("supplying", () -> (Supplier<Object>) () -> "supplied");
    add("new array", () -> (IntFunction<Object>) Object[]::new);
    add("to int", () -> (ToIntFunction<Object>) x -> -number(x));
    add("to long", () -> (ToLongFunction<Object>) x -> -number(x));
    add("to double", () -> (ToDoubleFunction<Object>) x -> -number(x));
    add("int plus one", () -> (IntUnaryOperator) x -> x + 1);
    add("int squared", () -> (IntUnaryOperator) x -> x * x);
    add("long plus one", () -> (LongUnaryOperator) x -> x + 1);
    add("long squared", () -> (LongUnaryOperator) x -> x * x);
    add("double plus one", () -> (DoubleUnaryOperator) x -> x + 1);
    add("double squared", () -> (DoubleUnaryOperator) x -> x * x);
  }

  private static <T extends Throwable> T placed(T error) {
    error.setStackTrace(new StackTraceElement[] {new StackTraceElement("a.B", "f", "B.java", 3), new StackTraceElement("C", "main", null, -1)});
    return error;
  }

  private static void addOthers() {
    addConstants(true, false, 'a', '\uffff', (byte) -128, (byte) 7, (short) -32768, (short) 300, 1, -70_000, Integer.MIN_VALUE,
        1L, Long.MIN_VALUE, -0f, 1.5e10f, Float.NaN, Float.NEGATIVE_INFINITY, 0.0, -2.5, Double.NaN, Double.POSITIVE_INFINITY);
    addConstants(Color.RED, Color.GREEN, Subclasses.Size.SMALL, Optional.empty(), Optional.of(1));
    addConstants(new StackTraceElement("a.B", "f", "B.java", 3), new StackTraceElement("C", "g", null, -2));
    addConstants(int.class, String[].class, long[][].class, Object.class, Number.class, Map.Entry.class, Color.class,
        Color.GREEN.getClass(), Subclasses.Plain.class);
    add("Half", Subclasses.Half::new);
    add("Object", Object::new);
    add("Exception", () -> placed(new Exception("failed")));
    add("IOException with a cause", () -> {
      IOException error = placed(new IOException(null, placed(new Error("cause"))));
      error.addSuppressed(placed(new IllegalStateException()));
      return error;
    });
    add("ExceptionInInitializerError", () -> placed(new ExceptionInInitializerError(placed(new Error()))));
    add("PatternSyntaxException", () -> placed(new PatternSyntaxException("bad", "a(", 1)));
    add("Random", () -> new Random(42));
    add("AtomicBoolean", () -> new AtomicBoolean(true));
    add("AtomicInteger", () -> new AtomicInteger(Integer.MAX_VALUE));
    add("AtomicLong", () -> new AtomicLong(Long.MIN_VALUE));
    add("AtomicReference", () -> new AtomicReference<>(1));
    add("WeakReference", () -> new WeakReference<>(1));
    add("SoftReference", () -> new SoftReference<>(1));
    add("ThreadLocal", ThreadLocal::new);
    add("ThreadLocal.withInitial", () -> ThreadLocal.withInitial(() -> 5));
    add("Thread", () -> new Thread("idle"));
  }
}
