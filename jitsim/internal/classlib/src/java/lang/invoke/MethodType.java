package java.lang.invoke;

import java.io.Serializable;
import java.util.Arrays;
import java.util.StringJoiner;

/** The result of const-method-type. */
public final class MethodType implements Serializable {
  private final Class<?> result;
  private final Class<?>[] parameters;
  private MethodType(Class<?> result, Class<?>[] parameters) {
    this.result = result;
    this.parameters = parameters;
  }

  public Class<?> returnType() { return result; }

  public int parameterCount() { return parameters.length; }

  public Class<?> parameterType(int index) { return parameters[index]; }

  public boolean equals(Object other) {
    return other instanceof MethodType && result == ((MethodType) other).result
        && Arrays.equals(parameters, ((MethodType) other).parameters);
  }

  public int hashCode() { return 31 * result.hashCode() + Arrays.hashCode(parameters); }

  public String toString() {
    StringJoiner text = new StringJoiner(",", "(", ")" + result.getSimpleName());
    for (Class<?> parameter : parameters) {
      text.add(parameter.getSimpleName());
    }
    return text.toString();
  }
}
