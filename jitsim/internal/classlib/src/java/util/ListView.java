package java.util;

import java.util.function.UnaryOperator;

/** Passes on to a list the calls that an Access allows. */
@SuppressWarnings("serial")
class ListView<E> extends CollectionView<E> implements List<E> {
  private final List<E> list = (List<E>) items;

  ListView(List<? extends E> list, Access access) { super(list, access); }

  static <E> List<E> over(List<? extends E> list, Access access) {
    return list instanceof RandomAccess ? new Indexed<>(list, access) : new ListView<>(list, access);
  }

  public E get(int index) { return list.get(index); }
  public int indexOf(Object item) { return list.indexOf(access.toFind(item)); }
  public int lastIndexOf(Object item) { return list.lastIndexOf(access.toFind(item)); }
  public boolean equals(Object other) { return other == this || list.equals(other); }
  public int hashCode() { return list.hashCode(); }

  public E set(int index, E item) { return access.toChange(list).set(index, item); }
  public void add(int index, E item) { access.toChange(list).add(index, item); }
  public E remove(int index) { return access.toChange(list).remove(index); }
  public void replaceAll(UnaryOperator<E> change) { access.toChange(list).replaceAll(change); }
  public void sort(Comparator<? super E> order) { access.toChange(list).sort(order); }

  public boolean addAll(int index, Collection<? extends E> others) {
    return access.toChange(list).addAll(index, others);
  }

  public List<E> subList(int from, int to) { return over(list.subList(from, to), access); }

  public ListIterator<E> listIterator() { return listIterator(0); }

  public ListIterator<E> listIterator(int index) {
    return access == Access.OPEN ? list.listIterator(index) : new TwoWayReader<>(list.listIterator(index));
  }

  private static final class Indexed<E> extends ListView<E> implements RandomAccess {
    Indexed(List<? extends E> list, Access access) { super(list, access); }
  }

  private static final class TwoWayReader<E> extends Reader<E> implements ListIterator<E> {
    private final ListIterator<E> cursor = (ListIterator<E>) source;

    TwoWayReader(ListIterator<E> source) { super(source); }

    public boolean hasPrevious() { return cursor.hasPrevious(); }
    public E previous() { return cursor.previous(); }
    public int nextIndex() { return cursor.nextIndex(); }
    public int previousIndex() { return cursor.previousIndex(); }
    public void set(E item) { throw new UnsupportedOperationException(); }
    public void add(E item) { throw new UnsupportedOperationException(); }
  }
}
