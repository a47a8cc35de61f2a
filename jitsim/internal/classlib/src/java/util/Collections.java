package java.util;

public final class Collections {
  public static final List EMPTY_LIST = unmodifiableList(new ArrayList<>());
  public static final Set EMPTY_SET = unmodifiableSet(new HashSet<>());
  public static final Map EMPTY_MAP = unmodifiableMap(new HashMap<>());
  private Collections() {}

  static <T> Comparator<T> orNatural(Comparator<T> order) {
    return order != null ? order : (Comparator<T>) Comparator.<Comparable>naturalOrder();
  }

  public static <T> List<T> emptyList() { return EMPTY_LIST; }

  public static <T> Set<T> emptySet() { return EMPTY_SET; }

  public static <K, V> Map<K, V> emptyMap() { return EMPTY_MAP; }

  public static <T> Iterator<T> emptyIterator() { return EMPTY_LIST.iterator(); }

  public static <T> List<T> singletonList(T item) { return nCopies(1, item); }

  public static <T> Set<T> singleton(T item) { return unmodifiableSet(new HashSet<>(singletonList(item))); }

  public static <K, V> Map<K, V> singletonMap(K key, V value) {
    Map<K, V> map = new HashMap<>();
    map.put(key, value);
    return unmodifiableMap(map);
  }

  public static <T> List<T> nCopies(int count, T item) {
    if (count < 0) {
      throw new IllegalArgumentException("List length = " + count);
    }
    return new AbstractList<T>() {
      public int size() { return count; }
      public T get(int index) {
        Objects.checkIndex(index, count);
        return item;
      }
    };
  }

  public static <T> List<T> unmodifiableList(List<? extends T> list) {
    return new AbstractList<T>() {
      public int size() { return list.size(); }
      public T get(int index) { return list.get(index); }
    };
  }

  public static <T> Collection<T> unmodifiableCollection(Collection<? extends T> items) {
    return new AbstractCollection<T>() {
      public int size() { return items.size(); }
      public Iterator<T> iterator() { return readOnly(items.iterator()); }
    };
  }

  public static <T> Set<T> unmodifiableSet(Set<? extends T> set) {
    return new AbstractSet<T>() {
      public int size() { return set.size(); }
      public boolean contains(Object item) { return set.contains(item); }
      public Iterator<T> iterator() { return readOnly(set.iterator()); }
    };
  }

  public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) {
    return new AbstractMap<K, V>() {
      public boolean containsKey(Object key) { return map.containsKey(key); }
      public V get(Object key) { return map.get(key); }
      public V remove(Object key) { throw new UnsupportedOperationException(); }
      public Set<Entry<K, V>> entrySet() { return unmodifiableSet(((Map<K, V>) map).entrySet()); }
    };
  }

  static <T> Iterator<T> readOnly(Iterator<? extends T> source) {
    return new Iterator<T>() {
      public boolean hasNext() { return source.hasNext(); }
      public T next() { return source.next(); }
    };
  }

  public static <T> List<T> synchronizedList(List<T> list) { return list; }

  public static <T> Set<T> synchronizedSet(Set<T> set) { return set; }

  public static <K, V> Map<K, V> synchronizedMap(Map<K, V> map) { return map; }

  public static <T> boolean addAll(Collection<? super T> into, T... items) {
    return into.addAll(Arrays.asList(items));
  }

  public static <T extends Comparable<? super T>> void sort(List<T> list) { list.sort(null); }

  public static <T> void sort(List<T> list, Comparator<? super T> order) { list.sort(order); }

  public static <T> Comparator<T> reverseOrder() { return reverseOrder(null); }

  public static <T> Comparator<T> reverseOrder(Comparator<T> order) { return orNatural(order).reversed(); }

  public static <T> int binarySearch(List<? extends T> list, T key) { return binarySearch(list, key, null); }

  public static <T> int binarySearch(List<? extends T> list, T key, Comparator<? super T> order) {
    return Arrays.bisect(0, list.size(), i -> orNatural(order).compare(list.get(i), key));
  }

  public static <T> void swap(List<T> list, int i, int j) {
    T first = list.get(i), second = list.get(j);
    list.set(i, second);
    list.set(j, first);
  }

  public static <T> void fill(List<T> list, T item) { list.replaceAll(old -> item); }

  public static void reverse(List<?> list) {
    for (int i = 0, j = list.size() - 1; i < j; i++, j--) {
      swap(list, i, j);
    }
  }

  public static void shuffle(List<?> list) { shuffle(list, new Random()); }

  public static void shuffle(List<?> list, Random random) {
    for (int i = list.size() - 1; i > 0; i--) {
      swap(list, i, random.nextInt(i + 1));
    }
  }

  public static int frequency(Collection<?> items, Object wanted) {
    int count = 0;
    for (Object item : items) {
      if (Objects.equals(wanted, item)) {
        count++;
      }
    }
    return count;
  }

  public static <T> T min(Collection<? extends T> items) { return min(items, null); }

  public static <T> T max(Collection<? extends T> items) { return max(items, null); }

  public static <T> T max(Collection<? extends T> items, Comparator<? super T> order) {
    return min(items, reverseOrder(order));
  }

  public static <T> T min(Collection<? extends T> items, Comparator<? super T> order) {
    Iterator<? extends T> it = items.iterator();
    T least = it.next();
    while (it.hasNext()) {
      T item = it.next();
      if (orNatural(order).compare(item, least) < 0) {
        least = item;
      }
    }
    return least;
  }

  public static boolean disjoint(Collection<?> a, Collection<?> b) {
    for (Object item : a) {
      if (b.contains(item)) {
        return false;
      }
    }
    return true;
  }

  public static void rotate(List<?> list, int distance) {
    int split = list.isEmpty() ? 0 : Math.floorMod(distance, list.size());
    reverse(list);
    reverse(list.subList(0, split));
    reverse(list.subList(split, list.size()));
  }
}
