import java.lang.ref.WeakReference;
import java.util.Arrays;

/** The ways that a program can end, and the limits: Endings HOW [ARG...]. */
public class Endings {
  static class Node {
    Node next;
    long[] load = new long[100];
  }

  static class Mortal {
    protected void finalize() { System.out.println("finalized"); }
  }

  static Node chain(int length) {
    Node head = null;
    for (int i = 0; i < length; i++) {
      Node node = new Node();
      node.next = head;
      head = node;
    }
    return head;
  }

  static WeakReference<Object> abandoned() { return new WeakReference<>(new Mortal()); }

  static void messages() {
    Node none = null;
    Object[] strings = new String[1];
    Runnable[] faults = {() -> none.next = null, () -> none.hashCode(), () -> strings[1] = null, () -> strings[0] = 1,
        () -> System.out.println((Node) (Object) strings), () -> System.out.println(1 / (strings.length - 1))};
    for (Runnable fault : faults) {
      try {
        fault.run();
      } catch (RuntimeException e) {
        System.out.println(e);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    System.out.println(Arrays.toString(args));
    switch (args.length == 0 ? "" : args[0]) {
      case "exit":
        try {
          System.exit(Integer.parseInt(args[1]));
        } finally {
          System.out.println("unreachable");
        }
      case "throw": throw new IllegalStateException("on purpose");
      case "messages": messages(); break;
      case "spin": while (true) {}
      case "churn": for (int i = 0; i < 20; i++) chain(3000); break;
      case "hoard":
        try {
          chain(Integer.MAX_VALUE);
        } catch (OutOfMemoryError e) {
          System.out.println("out of memory, then room for " + chain(3000).load.length);
        }
        break;
      case "collect":
        Object kept = new Object();
        WeakReference<Object> live = new WeakReference<>(kept), dead = abandoned();
        System.gc();
        System.out.println((live.get() == kept) + " " + dead.get());
        break;
      case "sleep":
        long start = System.currentTimeMillis();
        Thread.sleep(3_600_000);
        System.out.println((System.currentTimeMillis() - start) / 60_000 + " minutes");
        break;
      case "file":
        try {
          new java.io.FileOutputStream("escaped");
        } catch (Throwable hidden) {
        }
        break;
      case "method": Endings.class.getDeclaredMethods(); break;
      case "thread": new Thread().start(); break;
      case "regex": "ab".matches("a\\X"); break;
      case "native": outside(); break;
    }
  }

  static native void outside();
}
