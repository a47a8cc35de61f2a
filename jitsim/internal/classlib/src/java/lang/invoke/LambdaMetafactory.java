package java.lang.invoke;

/** Compilers need these declarations. The interpreter links lambdas itself and never calls them. */
public final class LambdaMetafactory {
  private LambdaMetafactory() {}

  public static native CallSite metafactory(MethodHandles.Lookup caller, String name, MethodType factory,
      MethodType erased, MethodHandle body, MethodType instantiated);
}
