package probe;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Calls each member of the class library on many receivers and arguments, and prints a line for it: the number
 * of calls and a hash of their outcomes. With --calls it prints every outcome instead, to find what differs.
 */
public final class Library {
  /** A member gets about this many calls, but each of its receivers gets at least the second number. */
  private static final int CALLS_PER_MEMBER = 300, CALLS_PER_RECEIVER = 10;
  private static final PrintStream OUT = System.out;

  private static boolean printCalls;
  private static int calls;
  private static long hash;

  private Library() {}

  public static void main(String[] args) throws Exception {
    printCalls = args.length > 0;
    for (Sample sample : Receivers.ALL) {
      record(sample.name, Show.types(sample));
    }
    summarize("instanceof");
    for (Member member : Api.members()) {
      if (!Exclusions.excludes(member)) {
        exercise(member);
        summarize(member.title);
      }
    }
    Scenes.play();
  }

  private static void record(String call, String outcome) {
    calls++;
    hash = hash * 1_000_003 + outcome.hashCode();
    if (printCalls) {
      OUT.println(Show.escaped(call + " -> " + outcome));
    }
  }

  private static void summarize(String title) {
    if (calls == 0) {
      throw new AssertionError("no sample suits " + title);
    }
    if (!printCalls) {
      OUT.println(title + " " + calls + " " + Long.toHexString(hash));
    }
    hash = calls = 0;
  }

  private static void exercise(Member member) {
    List<Sample> receivers = member.hasReceiver ? Receivers.instancesOf(member.owner) : Sample.constants((Object) null);
    List<List<Sample>> plain = choices(member, Arguments.wantsEnums(member));
    List<List<Sample>> withEnums = choices(member, true);
    for (Sample receiver : receivers) {
      List<List<Sample>> choices = receiver.holdsEnums ? withEnums : plain;
      long combinations = 1;
      for (List<Sample> choice : choices) {
        combinations = Math.min(combinations * choice.size(), Integer.MAX_VALUE);
      }
      int budget = Math.max(CALLS_PER_MEMBER * Arguments.weight(member) / receivers.size(), CALLS_PER_RECEIVER);
      // Where there are too many combinations, a fixed series that looks random picks some.
      long seed = receiver.name.hashCode();
      for (int n = 0; n < Math.min(combinations, budget); n++) {
        Sample[] arguments = new Sample[choices.size()];
        for (int i = 0, rest = n; i < arguments.length; i++) {
          List<Sample> choice = choices.get(i);
          seed = seed * 6364136223846793005L + 1;
          arguments[i] = choice.get((combinations <= budget ? rest : (int) (seed >>> 33)) % choice.size());
          rest /= choice.size();
        }
        call(member, receiver, arguments);
      }
    }
  }

  private static List<List<Sample>> choices(Member member, boolean enums) {
    List<List<Sample>> choices = new ArrayList<>();
    for (int i = 0; i < member.parameters.length; i++) {
      choices.add(Arguments.suiting(member, i, enums));
    }
    return choices;
  }

  private static void call(Member member, Sample receiver, Sample[] arguments) {
    Object base = receiver.newBase();
    Object self = receiver.viewOf(base);
    Object[] values = new Object[arguments.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = arguments[i].viewOf(arguments[i].newBase());
    }
    if (Exclusions.excludes(member, receiver, values)) {
      return;
    }
    StringBuilder outcome = new StringBuilder();
    try {
      outcome.append(Show.result(member, receiver, self, Api.call(member.number, self, values)));
      outcome.append(" | ").append(Show.value(self));
      if (base != self) {
        outcome.append(" over ").append(Show.value(base));
      }
      for (Object value : values) {
        if (Show.mayChange(value)) {
          outcome.append(" | ").append(Show.value(value));
        }
      }
    } catch (Throwable thrown) {
      outcome.append(Exclusions.mayThrowEither(member, receiver, values) ? "throws" : Show.thrown(thrown));
    }
    record(printCalls ? describe(member, receiver, arguments) : null, outcome.toString());
  }

  private static String describe(Member member, Sample receiver, Sample[] arguments) {
    StringBuilder text = new StringBuilder(member.title).append(" on ").append(receiver.name);
    for (Sample argument : arguments) {
      text.append("; ").append(argument.name);
    }
    return text.toString();
  }
}
