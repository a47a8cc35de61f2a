package java.util;

import java.util.function.Predicate;

public final class Collections {
  public static final List EMPTY_LIST = new Constants.Copies<>(0, null);
  public static final Set EMPTY_SET = new Constants.SmallSet<>(EMPTY_LIST);
  public static final Map EMPTY_MAP = new Constants.SmallMap<>(EMPTY_SET, EMPTY_SET, EMPTY_SET);
  private Collections() {}

  static <T> Comparator<T> orNatural(Comparator<T> order) { return order != null ? order : NaturalOrder.ASCENDING; }

  static <T> boolean discard(Iterator<T> items, Predicate<? super T> unwanted) {
    boolean changed = false;
    while (items.hasNext()) {
      if (unwanted.test(items.next())) {
        items.remove();
        changed = true;
      }
    }
    return changed;
  }

  public static <T> List<T> emptyList() { return EMPTY_LIST; }

  public static <T> Set<T> emptySet() { return EMPTY_SET; }

  public static <K, V> Map<K, V> emptyMap() { return EMPTY_MAP; }

  public static <T> Iterator<T> emptyIterator() { return EMPTY_LIST.iterator(); }

  public static <T> List<T> singletonList(T item) { return new Constants.OneItemList<>(item); }

  public static <T> Set<T> singleton(T item) { return new Constants.SmallSet<>(singletonList(item)); }

  public static <K, V> Map<K, V> singletonMap(K key, V value) {
    Map.Entry<K, V> entry = new AbstractMap.SimpleImmutableEntry<>(key, value);
    return new Constants.SmallMap<>(singleton(entry), singleton(key), singleton(value));
  }

  public static <T> List<T> nCopies(int count, T item) {
    if (count < 0) {
      throw new IllegalArgumentException("List length = " + count);
    }
    return new Constants.Copies<>(count, item);
  }

  public static <T> List<T> unmodifiableList(List<? extends T> list) {
    return ListView.over(list, Access.READ_ONLY);
  }

  public static <T> Collection<T> unmodifiableCollection(Collection<? extends T> items) {
    return new CollectionView<>(items, Access.READ_ONLY);
  }

  public static <T> Set<T> unmodifiableSet(Set<? extends T> set) {
    return new CollectionView.OfSet<>(set, Access.READ_ONLY);
  }

  public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) {
    return new MapView<>(map, Access.READ_ONLY);
  }

  public static <T> List<T> synchronizedList(List<T> list) { return ListView.over(list, Access.OPEN); }

  public static <T> Set<T> synchronizedSet(Set<T> set) { return new CollectionView.OfSet<>(set, Access.OPEN); }

  public static <K, V> Map<K, V> synchronizedMap(Map<K, V> map) { return new MapView<>(map, Access.OPEN); }

  public static <T> boolean addAll(Collection<? super T> into, T... items) {
    boolean changed = false;
    for (T item : items) {
      changed |= into.add(item);
    }
    return changed;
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
    T displaced = list.set(j, list.get(i));
    list.set(i, displaced);
  }

  public static <T> void fill(List<T> list, T item) {
    for (int i = 0; i < list.size(); i++) {
      list.set(i, item);
    }
  }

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

  /** Asks a set if there is one, and else the larger of the two. */
  public static boolean disjoint(Collection<?> a, Collection<?> b) {
    Objects.requireNonNull(a);
    boolean askFirst = a instanceof Set || !(b instanceof Set) && a.size() > b.size();
    for (Object item : askFirst ? b : a) {
      if ((askFirst ? a : b).contains(item)) {
        return false;
      }
    }
    return true;
  }

  public static void rotate(List<?> list, int distance) {
    int split = list.isEmpty() ? 0 : Math.floorMod(distance, list.size());
    if (split == 0) {
      return;
    }
    reverse(list);
    reverse(list.subList(0, split));
    reverse(list.subList(split, list.size()));
  }
}
