package java.util;

public class Vector<E> extends ArrayList<E> {
  public Vector() {}

  public Vector(int capacity) { super(capacity); }

  public void addElement(E item) { add(item); }

  public E elementAt(int index) { return get(index); }
}
