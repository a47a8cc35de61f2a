import java.util.*;

/** java.util, iteration order included. */
public class Containers {
  enum Size { SMALL, MEDIUM, LARGE }

  static void show(Object... values) { System.out.println(Arrays.deepToString(values)); }

  static void attempt(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException e) {
      show(e.getClass());
    }
  }

  /** Applies the same random edits to any map, and digests each state. */
  static void churn(Map<Integer, Integer> map) {
    Random random = new Random(7);
    int digest = 0;
    for (int i = 0; i < 400; i++) {
      int key = random.nextInt(90) * 37 - 500;
      switch (random.nextInt(7)) {
        case 0: map.remove(key); break;
        case 1: map.merge(key, i, Integer::sum); break;
        case 2: map.computeIfAbsent(key, k -> -k); break;
        case 3: map.compute(key, (k, old) -> old == null ? k : null); break;
        case 4: map.putIfAbsent(key, map.getOrDefault(key + 37, 0)); break;
        default: map.put(key, i);
      }
      digest = 31 * digest + new ArrayList<>(map.entrySet()).hashCode();
    }
    map.values().removeIf(value -> value % 3 == 0);
    show(map.getClass(), map.size(), digest, map.hashCode(), new HashMap<>(map).toString().hashCode(), new HashSet<>(map.keySet()).toString().hashCode());
  }

  static void lists(List<String> list) {
    Collections.addAll(list, "pear", "fig", null, "apple", "kiwi", "fig");
    list.add(1, "plum");
    list.remove(null);
    list.addAll(0, list.subList(4, 6));
    list.sort(Comparator.comparing(String::length).reversed());
    show(list, list.indexOf("fig"), list.lastIndexOf("fig"), list.hashCode(), list.toArray(new String[0]));
    for (ListIterator<String> it = list.listIterator(); it.hasNext();) {
      String item = it.next();
      if (item.startsWith("p")) it.remove();
      else if (item.equals("apple")) it.add("pie");
    }
    list.subList(2, 3).clear();
    list.replaceAll(String::toUpperCase);
    show(list, list.equals(new ArrayList<>(list)), Collections.max(list), Collections.frequency(list, "FIG"));
    attempt(() -> list.get(99));
    attempt(() -> { for (String item : list) list.add(item); });
    attempt(() -> Collections.unmodifiableList(list).add("x"));
  }

  static void arrays() {
    double[] reals = {2, Double.NaN, -0.0, 0.0, -1.5, Double.NEGATIVE_INFINITY};
    float[] floats = {1, -2, Float.NaN, -0.5f};
    char[] chars = {'\uffee', 'b', 'a'};
    int[] ints = {5, -3, 9, 0, Integer.MIN_VALUE};
    Arrays.sort(reals);
    Arrays.sort(floats);
    Arrays.sort(chars);
    Arrays.sort(ints, 1, 5);
    show(reals, floats, chars[0], ints, Arrays.binarySearch(reals, 0.0), Arrays.binarySearch(floats, -1f), Arrays.hashCode(reals), Arrays.equals(reals, reals.clone()));
    Arrays.fill(ints, 1, 4, -1);
    show(Arrays.copyOf(ints, 6), Arrays.copyOfRange(new String[] {"a", "b"}, 1, 3), Objects.hash(1, "a", null), Objects.deepEquals(new int[][] {{1}}, new int[][] {{1}}));
    attempt(() -> Arrays.fill(ints, 3, 1, 0));
    attempt(() -> Arrays.asList(1).add(2));
  }

  static void others() {
    Random random = new Random(1);
    show(random.nextInt(), random.nextInt(16), random.nextLong(), random.nextDouble(), random.nextFloat(), random.nextBoolean());
    List<Integer> numbers = new ArrayList<>(Arrays.asList(1, 2, 3, 4, 5, 6, 7, 8, 9, 10));
    Collections.shuffle(numbers, random);
    PriorityQueue<Integer> heap = new PriorityQueue<>(numbers);
    Deque<Integer> deque = new ArrayDeque<>();
    while (heap.size() > 4) {
      deque.push(heap.poll());
      deque.offer(heap.peek());
    }
    TreeSet<Integer> tree = new TreeSet<>(deque);
    show(numbers, heap, deque.pollLast(), deque, tree, tree.floor(0), tree.higher(3), tree.pollFirst(), Optional.of("x").map(String::length));
    Map<String, Integer> recent = new LinkedHashMap<String, Integer>(4, 0.75f, true) {
      protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) { return size() > 2; }
    };
    for (String word : "a b a c a d".split(" ")) recent.merge(word, 1, Integer::sum);
    Map<String, Object> words = new HashMap<>();
    for (String word : "the quick brown fox jumps over a lazy dog and then runs far away".split(" ")) words.put(word, null);
    show(recent, words.keySet(), words.containsKey("fox"), words.get(null));
    attempt(() -> new ArrayDeque<>().pop());
    Collections.rotate(numbers, -3);
    numbers.add(2, null);
    show(numbers, Collections.min(numbers, Comparator.nullsLast(Comparator.naturalOrder())), EnumSet.of(Size.LARGE, Size.SMALL), EnumSet.allOf(Size.class).size());
  }

  enum Suit { CLUBS, HEARTS, SPADES }

  static void lessCommon() {
    java.util.EnumMap<Suit, Integer> bySuit = new java.util.EnumMap<>(Suit.class);
    bySuit.put(Suit.SPADES, 1);
    bySuit.put(Suit.CLUBS, 2);
    System.out.println(bySuit.clone() + " " + bySuit.get(null) + " " + java.util.EnumSet.of(Suit.HEARTS).contains("x"));
    java.util.PriorityQueue<Integer> largest = new java.util.PriorityQueue<>(java.util.Comparator.reverseOrder());
    largest.addAll(java.util.Arrays.asList(1, 5, 3, 4));
    largest.removeAll(java.util.Arrays.asList(4));
    java.util.Iterator<Integer> walk = largest.iterator();
    walk.next();
    walk.remove();
    System.out.println(new java.util.PriorityQueue<>((java.util.Collection<Integer>) largest).poll());
    java.util.concurrent.ConcurrentHashMap<Integer, Integer> shared = new java.util.concurrent.ConcurrentHashMap<>();
    for (int i = 0; i < 4; i++) shared.put(i, i);
    for (int key : shared.keySet()) if (key % 2 == 0) shared.remove(key);
    System.out.println(shared + " " + new java.util.LinkedList<>(shared.values()).clone());
    try {
      System.out.println(Integer.decode("0x-1"));
    } catch (NumberFormatException e) {
      System.out.println(e.getMessage());
    }
  }

  /** The order of the keys shows whether a table has grown when the JDK's would. */
  static void growth() {
    Map<Integer, Integer> overfull = new HashMap<>();
    for (int i = 0; i < 13; i++) overfull.merge(i * 5, 1, Integer::sum);
    show(overfull.computeIfPresent(5, (key, old) -> old + 1), overfull.computeIfPresent(10, (key, old) -> null), overfull);
    attempt(() -> overfull.computeIfPresent(5, (key, old) -> overfull.put(1, 1)));

    Map<Integer, Integer> twelve = new TreeMap<>(), untouched = new HashMap<>();
    for (int i = 0; i < 12; i++) twelve.put(i * 5, i);
    untouched.computeIfAbsent(1, key -> null);
    untouched.putAll(twelve);
    show(untouched.keySet());

    Map<Integer, Integer> sparse = new HashMap<>(16, 0.6f);
    for (int i = 0; i < 19; i++) sparse.put(i * 5, i);
    show(sparse.keySet());
  }

  public static void main(String[] args) {
    lessCommon();
    churn(new HashMap<>());
    churn(new LinkedHashMap<>());
    churn(new TreeMap<>(Collections.reverseOrder()));
    lists(new ArrayList<>());
    lists(new LinkedList<>());
    arrays();
    others();
    growth();
  }
}
