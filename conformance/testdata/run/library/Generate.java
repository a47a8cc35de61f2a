import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Turns the class library's scope.txt into the class Api, which has a call of each member. That stands in
 * for reflection, which the interpreter lacks. A member that the JDK does not have is an error.
 */
public final class Generate {
  /** The calls are spread over several methods, since one may have only 64 KB of code. */
  private static final int CALLS_PER_METHOD = 100;
  /** The library's own formatter needs this constructor, which the JDK keeps to its package. */
  private static final String NOT_IN_JDK = "java.util.IllegalFormatException <init>(Ljava/lang/String;)V";

  private final List<String> classes = new ArrayList<>();
  private final List<String> members = new ArrayList<>();
  private final List<String> calls = new ArrayList<>();

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Generate api = new Generate();
    Class<?> owner = null;
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      if (line.startsWith(" ")) {
        api.addMember(owner, line.trim());
      } else if (!line.startsWith("#")) {
        owner = Class.forName(line);
        api.classes.add(literal(owner));
      }
    }
    Files.writeString(Path.of(args[1]), api.source());
  }

  private static String literal(Class<?> type) { return type.getCanonicalName() + ".class"; }

  private void addMember(Class<?> owner, String member) throws ReflectiveOperationException {
    String type = owner.getCanonicalName();
    int open = member.indexOf('(');
    if (open < 0) {
      String name = member.substring(0, member.indexOf(':'));
      if (Modifier.isPublic(owner.getDeclaredField(name).getModifiers())) {
        add(owner, name, false, List.of(), "return " + type + "." + name);
      }
      return;
    }
    if (NOT_IN_JDK.equals(owner.getName() + " " + member)) {
      return;
    }
    String name = member.substring(0, open);
    MethodType signature = MethodType.fromMethodDescriptorString(member.substring(open), null);
    List<Class<?>> parameters = signature.parameterList();
    List<String> casts = new ArrayList<>();
    for (Class<?> parameter : parameters) {
      casts.add("(" + parameter.getCanonicalName() + ") a[" + casts.size() + "]");
    }
    String arguments = "(" + String.join(", ", casts) + ")";

    // Subclasses.java reaches what is protected, and the constructors of classes with abstract methods.
    if (name.equals("<init>")) {
      int access = owner.getDeclaredConstructor(signature.parameterArray()).getModifiers();
      if (Modifier.isPublic(access) && !Modifier.isAbstract(owner.getModifiers())) {
        add(owner, "new", false, parameters, "return new " + type + arguments);
      } else if (Throwable.class.isAssignableFrom(owner)) {
        add(owner, "new", false, parameters, "return new " + type + arguments + " {}");
      }
      return;
    }
    int access = method(owner, name, signature).getModifiers();
    if (Modifier.isPublic(access)) {
      boolean hasReceiver = !Modifier.isStatic(access);
      String call = (hasReceiver ? "((" + type + ") self)" : type) + "." + name + arguments;
      add(owner, name, hasReceiver, parameters, signature.returnType() == void.class ? call + "; return null" : "return " + call);
    }
  }

  private static Executable method(Class<?> owner, String name, MethodType signature) throws NoSuchMethodException {
    try {
      return owner.getMethod(name, signature.parameterArray());
    } catch (NoSuchMethodException notPublic) {
      return owner.getDeclaredMethod(name, signature.parameterArray());
    }
  }

  private void add(Class<?> owner, String name, boolean hasReceiver, List<Class<?>> parameters, String call) {
    String types = parameters.stream().map(type -> ", " + literal(type)).collect(Collectors.joining());
    members.add("all.add(new Member(%d, %s, \"%s\", %b%s));".formatted(calls.size(), literal(owner), name, hasReceiver, types));
    calls.add("case %d: %s;".formatted(calls.size(), call));
  }

  private String source() {
    StringBuilder listing = new StringBuilder();
    StringBuilder dispatch = new StringBuilder();
    StringBuilder methods = new StringBuilder();
    for (int from = 0; from < calls.size(); from += CALLS_PER_METHOD) {
      int to = Math.min(from + CALLS_PER_METHOD, calls.size());
      listing.append("list%d(all);\n".formatted(from));
      dispatch.append("if (n < %d) return call%d(n, self, a);\n".formatted(to, from));
      methods.append("""
          static void list%1$d(java.util.List<Member> all) {
          %2$s
          }
          static Object call%1$d(int n, Object self, Object[] a) throws Throwable {
          switch (n) {
          %3$s
          default: throw new AssertionError(n);
          }}
          """.formatted(from, String.join("\n", members.subList(from, to)), String.join("\n", calls.subList(from, to))));
    }
    return """
        package probe;
        @SuppressWarnings({"cast", "deprecation", "rawtypes", "removal", "serial", "unchecked"})
        final class Api {
        static final Class<?>[] CLASSES = {%s};
        static java.util.List<Member> members() {
        java.util.List<Member> all = new java.util.ArrayList<>();
        %sreturn all;
        }
        static Object call(int n, Object self, Object[] a) throws Throwable {
        %sthrow new AssertionError(n);
        }
        %s}
        """.formatted(String.join(",\n", classes), listing, dispatch, methods);
  }
}
