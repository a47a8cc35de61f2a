import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.WrongMethodTypeException;
import java.util.Arrays;

/** What smali/rare does with instructions that dx seldom emits. It gives the JDK's word on the output. */
public class Twin {
  static int counter = 7;

  public static void main(String[] args) throws Throwable {
    System.out.println(~0x12340000);
    System.out.println(~0x4000000000000000L << 65 >>> 3);
    System.out.println(-5.5 % 2);
    System.out.println("jumbo");
    System.out.println(Arrays.toString(new String[] {"jumbo", null}));
    System.out.println("a" + (1L << 40) + "b\u0001" + null + 'c');
    MethodHandle max = MethodHandles.lookup().findStatic(Math.class, "max", MethodType.methodType(long.class, long.class, long.class));
    System.out.println(max.type() + " " + max.type().equals(MethodType.methodType(long.class, long.class, long.class)));
    MethodType type = MethodType.methodType(long.class, long.class, long.class);
    System.out.println(max + " " + type.returnType() + " " + type.parameterType(1) + " " + type.parameterCount() + " "
        + (type.hashCode() - max.type().hashCode()));
    System.out.println((Object) max.invoke(3, (Object) 4));
    System.out.println((int) MethodHandles.lookup().findStaticGetter(Twin.class, "counter", int.class).invokeExact());
    try {
      max.invokeExact();
    } catch (WrongMethodTypeException e) {
      System.out.println(e.getClass());
    }
  }
}
