/** Something for each of the nine instrumentation events. */
public class Events {
  static double total;
  String label;

  int step(int n) {
    label = "é\u001b";
    if (n == 0) throw new Error();
    return n;
  }

  public static void main(String[] args) {
    Events events = new Events();
    try {
      for (int n = 1;; n--) total += events.step(n);
    } catch (Error expected) {
    }
  }
}
