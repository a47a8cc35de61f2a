package java.lang;

import java.util.IllegalFormatConversionException;
import java.util.IllegalFormatException;
import java.util.MissingFormatArgumentException;
import java.util.UnknownFormatConversionException;

/** One %-specifier of a format string at a time. */
final class FormatSpecifier {
  private String flags;
  private int width;
  private int precision;
  private String format;
  private int at;
  String expand(String format, Object[] args) {
    this.format = format;
    StringBuilder out = new StringBuilder();
    int nextArg = 0;
    int lastArg = -1;
    for (int percent; (percent = format.indexOf("%", at)) >= 0;) {
      out.append(format.substring(at, percent));
      at = percent + 1;
      int position = number();
      if (!skip('$')) {
        position = -1;
        at = percent + 1;
      }
      int flagsStart = at;
      while (at < format.length() && "-#+ 0,(<".indexOf(format.charAt(at)) >= 0) {
        at++;
      }
      flags = format.substring(flagsStart, at);
      width = number();
      boolean point = skip('.');
      precision = point ? number() : -1;
      if (at == format.length() || point && precision < 0) {
        throw new UnknownFormatConversionException("%");
      }
      char conversion = format.charAt(at++);
      if ("bBhHsScCdoxXeEfgGaAtTn%".indexOf(conversion) < 0) {
        throw new UnknownFormatConversionException(String.valueOf(conversion));
      }
      if (position == 0 || !suits(Character.toLowerCase(conversion))) {
        throw new Rejected(format.substring(percent, at));
      }
      if (conversion == 'n' || conversion == '%') {
        out.append(pad(conversion == 'n' ? "\n" : "%"));
        continue;
      }
      lastArg = has('<') ? lastArg : position > 0 ? position - 1 : nextArg++;
      if (lastArg < 0 || args != null && lastArg >= args.length) {
        throw new MissingFormatArgumentException(format.substring(percent, at));
      }
      String text = pad(convert(Character.toLowerCase(conversion), args == null ? null : args[lastArg]));
      out.append(conversion < 'a' ? text.toUpperCase() : text);
    }
    return out.append(format.substring(at)).toString();
  }

  /** Stands for the subclasses of IllegalFormatException that the library lacks. */
  private static final class Rejected extends IllegalFormatException {
    Rejected(String what) { super(what); }
  }

  private static String flagsOf(char conversion) {
    switch (conversion) {
      case 'n':
        return "";
      case '%':
        return "-";
      case 'd':
      case 'g':
        return "<-+ 0,(";
      case 'o':
      case 'x':
      case 'e':
        return "<-+ 0#(";
      case 'a':
        return "<-+ 0#";
      case 'f':
        return "<-+ 0#,(";
      default:
        return "<-";
    }
  }

  /** Tells whether the flags, the width and the precision go with each other and with a conversion. */
  private boolean suits(char conversion) {
    for (int i = 0; i < flags.length(); i++) {
      if (flagsOf(conversion).indexOf(flags.charAt(i)) < 0 || flags.indexOf(flags.charAt(i)) < i) {
        return false;
      }
    }
    boolean aligned = has('-') || has('0');
    return !(has('-') && has('0') || has('+') && has(' ') || (width < 0 ? aligned : conversion == 'n')
        || precision >= 0 && "cdoxn%".indexOf(conversion) >= 0);
  }

  private boolean has(char flag) { return !flags.isEmpty() && flags.indexOf(flag) >= 0; }

  private boolean skip(char c) {
    boolean found = at < format.length() && format.charAt(at) == c;
    if (found) {
      at++;
    }
    return found;
  }

  private int number() {
    int start = at;
    while (at < format.length() && format.charAt(at) >= '0' && format.charAt(at) <= '9') {
      at++;
    }
    return at == start ? -1 : Integer.parseInt(format.substring(start, at));
  }

  private String pad(String text) {
    if (text.length() >= width) {
      return text;
    }
    String spaces = " ".repeat(width - text.length());
    return has('-') ? text + spaces : spaces + text;
  }

  private String clip(String text) {
    return precision >= 0 && precision < text.length() ? text.substring(0, precision) : text;
  }

  private String convert(char conversion, Object arg) {
    if (conversion == 'b') {
      return clip(String.valueOf(arg != null && !Boolean.FALSE.equals(arg)));
    }
    if (conversion == 's' || arg == null) {
      return clip(String.valueOf(arg));
    }
    int bits = arg instanceof Integer ? 32
        : arg instanceof Long         ? 64
        : arg instanceof Short        ? 16
        : arg instanceof Byte         ? 8
                                      : 0;
    switch (conversion) {
      case 'h':
        return clip(Integer.toHexString(arg.hashCode()));
      case 'c':
        if (arg instanceof Character) {
          return arg.toString();
        }
        if (bits != 0 && bits != 64) {
          if (!Character.isValidCodePoint(((Number) arg).intValue())) {
            throw new Rejected("Code point = " + arg);
          }
          return Character.toString(((Number) arg).intValue());
        }
        break;
      case 'd':
      case 'o':
      case 'x':
        if (bits != 0) {
          return integer(conversion, ((Number) arg).longValue(), bits);
        }
        break;
      case 't':
        System.unsupported("the date and time conversions of String.format");
        break;
      default:
        if (arg instanceof Double || arg instanceof Float) {
          return real(conversion, ((Number) arg).doubleValue());
        }
    }
    throw new IllegalFormatConversionException(conversion, arg.getClass());
  }

  private String integer(char conversion, long value, int bits) {
    if (conversion == 'd') {
      return signed(value < 0, group(Long.toUnsignedString(Math.abs(value))), true);
    }
    if (has('+') || has(' ') || has('(')) {
      throw new Rejected("Conversion = " + conversion + ", Flags = " + flags);
    }
    String digits = Long.toUnsignedString(value & -1L >>> 64 - bits, conversion == 'x' ? 16 : 8);
    return zeroFill(!has('#') ? "" : conversion == 'x' ? "0x" : "0", digits);
  }

  private String signed(boolean negative, String magnitude, boolean finite) {
    String sign = negative ? (has('(') ? "(" : "-") : has('+') ? "+" : has(' ') ? " " : "";
    String rest = negative && has('(') ? magnitude + ")" : magnitude;
    return finite ? zeroFill(sign, rest) : sign + rest;
  }

  private String zeroFill(String prefix, String rest) {
    return prefix + "0".repeat(has('0') ? Math.max(width - prefix.length() - rest.length(), 0) : 0) + rest;
  }

  private String group(String digits) {
    if (!has(',') || digits.length() <= 3) {
      return digits;
    }
    return group(digits.substring(0, digits.length() - 3)) + "," + digits.substring(digits.length() - 3);
  }

  private String real(char conversion, double value) {
    if (value != value) {
      return "NaN";
    }
    boolean negative = Double.doubleToRawLongBits(value) < 0;
    value = Math.abs(value);
    if (Double.isInfinite(value)) {
      return signed(negative, "Infinity", false);
    }
    if (conversion == 'a') {
      if (precision >= 0 || has('0')) {
        System.unsupported("a precision or leading zeros with the conversion %a");
      }
      return signed(negative, Double.toHexString(value), false);
    }
    String text = rounded(value, conversion, precision < 0 ? 6 : precision);
    int point = text.indexOf('.');
    int whole = point >= 0 ? point : text.indexOf('e') >= 0 ? 1 : text.length();
    return signed(negative,
        group(text.substring(0, whole)) + (point < 0 && has('#') ? "." : "") + text.substring(whole), true);
  }

  private static native String rounded(double magnitude, char conversion, int precision);
}
