package java.io;

/** Turns text into UTF-8, also where the halves of a surrogate pair arrive apart. */
final class Encoder {
  private String held;

  byte[] encode(String text) {
    if (held != null) {
      text = held.concat(text);
      held = null;
    }
    int last = text.length() - 1;
    if (last >= 0 && Character.isHighSurrogate(text.charAt(last))) {
      held = text.substring(last);
      text = text.substring(0, last);
    }
    return text.getBytes();
  }
}
