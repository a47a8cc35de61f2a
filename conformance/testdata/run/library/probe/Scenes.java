package probe;

import static java.util.Arrays.asList;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import probe.Subclasses.Color;

/** What one call on a small sample cannot show: long histories, protected members, and the state of the run. */
final class Scenes {
  private Scenes() {}

  /** It ends the program. */
  static void play() throws Exception {
    refusals();
    histories();
    changesDuringWalks();
    protectedMembers();
    varyingResults();
    threads();
    system();
    end();
  }

  private static void say(String title, Callable<?> scene) {
    String outcome;
    try {
      outcome = Show.value(scene.call());
    } catch (Exception thrown) {
      outcome = Show.thrown(thrown);
    }
    System.out.println(Show.escaped(title + ": " + outcome));
  }

  /** The table of calls has these too. They are spelled out since a lenient library gets them wrong in silence. */
  private static void refusals() {
    say("clear an empty unmodifiable list", () -> {
      Collections.unmodifiableList(new ArrayList<>()).clear();
      return "cleared";
    });
    say("set the first entry of a TreeMap", () -> new TreeMap<>(Map.of(1, 2)).firstEntry().setValue(3));
    say("get null from an empty TreeMap", () -> new TreeMap<>().get(null));
    say("EnumMap is a SortedMap", () -> (Object) new EnumMap<>(Color.class) instanceof SortedMap);
  }

  /** Grows and shrinks each container, and hashes the order of its items along the way. */
  private static void histories() {
    for (Sample sample : Receivers.named("empty HashMap", "empty LinkedHashMap", "empty TreeMap", "Cache")) {
      say("history of " + sample.name, () -> {
        @SuppressWarnings("unchecked") Map<Integer, Integer> map = (Map<Integer, Integer>) sample.newBase();
        Random random = new Random(1);
        int hash = 0;
        for (int i = 0; i < 600; i++) {
          int key = random.nextInt(200) * 7919;
          Object old = i % 4 == 0 ? map.remove(key) : i % 4 == 1 ? map.merge(key, i, Integer::sum) : map.put(key, i);
          hash = 31 * hash + Objects.hash(old, i % 50 == 0 ? map.toString() : null);
        }
        return hash;
      });
    }
    for (Sample sample : Receivers.named("ArrayList", "LinkedList", "Vector", "ArrayDeque", "PriorityQueue", "HashSet", "TreeSet")) {
      say("history of " + sample.name, () -> {
        @SuppressWarnings("unchecked") Collection<Integer> items = (Collection<Integer>) sample.newBase();
        Random random = new Random(2);
        int hash = 0;
        for (int i = 0; i < 300; i++) {
          int item = random.nextInt(100);
          Object result = i % 3 > 0 ? items.add(item) : i % 2 == 0 && items instanceof Queue ? ((Queue<?>) items).poll() : items.remove(item);
          hash = 31 * hash + Objects.hash(result, i % 50 == 0 ? items.toString() : null);
        }
        return hash;
      });
    }
  }

  private static void changesDuringWalks() {
    for (Sample sample : Receivers.named("ArrayList", "LinkedList", "Vector", "PriorityQueue", "HashSet", "LinkedHashSet", "TreeSet")) {
      say("add while walking " + sample.name, () -> {
        @SuppressWarnings("unchecked") Collection<Integer> items = (Collection<Integer>) sample.newBase();
        Iterator<Integer> walk = items.iterator();
        items.add(walk.next() + 100);
        return walk.next();
      });
    }
    say("remove while walking a ConcurrentHashMap", () -> {
      Map<Object, Object> map = Receivers.filled(new ConcurrentHashMap<>());
      map.keySet().forEach(map::remove);
      return map;
    });
    say("remove through the iterator of a PriorityQueue", () -> {
      Queue<Integer> queue = new PriorityQueue<>(asList(1, 10, 2, 11, 12, 3, 4));
      Set<Integer> seen = new TreeSet<>();
      for (Iterator<Integer> walk = queue.iterator(); walk.hasNext();) {
        int item = walk.next();
        if (seen.add(item) && item > 10) {
          walk.remove();
        }
      }
      return asList(seen, queue.poll(), queue.poll(), queue.poll(), queue.poll(), queue.poll(), queue.poll());
    });
  }

  private static final class Sheep implements Cloneable {
    int age = 6;

    Sheep twin() throws CloneNotSupportedException { return (Sheep) clone(); }
  }

  private static final class Goat {
    Object twin() throws CloneNotSupportedException { return clone(); }
  }

  private enum Unique {
    ONE;

    Object twin() throws CloneNotSupportedException { return clone(); }
  }

  private static void protectedMembers() {
    say("clone", () -> new Sheep().twin().age);
    say("clone what is not Cloneable", () -> new Goat().twin());
    say("clone an enum", Unique.ONE::twin);
    say("finalize", () -> new Object() {
      @SuppressWarnings("deprecation")
      String finish() {
        try {
          finalize();
          return "nothing happens";
        } catch (Throwable thrown) {
          return Show.thrown(thrown);
        }
      }
    }.finish());
  }

  private static boolean hashAlike(Supplier<?> make) {
    Object a = make.get(), b = make.get();
    return a.equals(b) && a.hashCode() == b.hashCode();
  }

  private static void varyingResults() {
    say("equal objects hash alike", () -> asList(hashAlike(() -> new Locale("en", "GB")), hashAlike(() -> EnumSet.of(Color.RED)),
        hashAlike(() -> new StackTraceElement("A", "f", "A.java", 1)), hashAlike(String.CASE_INSENSITIVE_ORDER::reversed)));
    say("random numbers differ", () -> Math.random() != Math.random() && new Random().nextLong() != new Random().nextLong());
    say("shuffle keeps the items", () -> {
      List<Integer> items = asList(1, 2, 3, 4, 5);
      Collections.shuffle(items);
      return new TreeSet<>(items);
    });
    say("a refilled stack trace starts here", () -> new Error().fillInStackTrace().getStackTrace()[0].getClassName());
  }

  private static void threads() {
    Thread main = Thread.currentThread();
    say("threads have their own ids", () -> main.getId() > 0 && main.getId() != new Thread("other").getId());
    say("the stack reaches main", () -> main.getStackTrace()[main.getStackTrace().length - 1].getMethodName());
    say("sleeping and waiting take time", () -> {
      long nanos = System.nanoTime(), millis = System.currentTimeMillis();
      Thread.sleep(5);
      synchronized (main) {
        main.notify();
        main.notifyAll();
        main.wait(5);
        main.wait(5, 1);
      }
      return System.nanoTime() - nanos >= 10_000_000 && System.currentTimeMillis() - millis >= 10;
    });
    say("wait without the lock", () -> {
      main.wait();
      return "returned";
    });
    say("sleep when interrupted", () -> {
      main.interrupt();
      Thread.sleep(1);
      return "slept";
    });
  }

  private static void system() {
    say("properties", () -> asList(System.setProperty("probe", "true"), System.getProperty("probe"), Boolean.getBoolean("probe"),
        System.getProperty("probe.unset", "fallback"), System.getProperty("file.separator"), System.getenv("PROBE_UNSET")));
    System.out.write('>');
    say("a property with no name", () -> System.getProperty(""));
    say("memory", () -> {
      Runtime runtime = Runtime.getRuntime();
      runtime.gc();
      runtime.runFinalization();
      System.runFinalization();
      return runtime.freeMemory() <= runtime.totalMemory() && runtime.totalMemory() <= runtime.maxMemory() && runtime.availableProcessors() > 0;
    });
    say("redirected streams", () -> {
      PrintStream out = System.out, err = System.err;
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      System.setOut(new PrintStream(bytes));
      System.setErr(System.out);
      System.out.print("out ");
      ((Throwable) Receivers.named("IOException with a cause").get(0).newBase()).printStackTrace();
      System.setOut(out);
      System.setErr(err);
      return bytes.toString();
    });
  }

  private static void end() {
    Thread.setDefaultUncaughtExceptionHandler((thread, error) -> System.out.println("the default handler ran"));
    Thread.currentThread().setUncaughtExceptionHandler((thread, error) -> {
      System.out.println(thread.getName() + " threw " + error);
      Runtime.getRuntime().exit(0);
    });
    throw new IllegalStateException("the end");
  }
}
