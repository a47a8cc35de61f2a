package tea;

/** The program before shrinking. The smali sources model what R8 makes of it. */
public class Main {
    public static void main(String[] args) {
        Kettle kettle = new Kettle();
        int degrees = kettle.boil(Units.toCelsius(194), "unused");
        Runnable done = () -> kettle.whistle();
        done.run();
        Leaf leaf = args.length == 0 ? new Green() : new Black();
        System.out.println(Labels.describe(leaf.steep(degrees)));
    }

    public static void descale() {
        Runnable later = () -> System.gc();
        later.run();
        System.out.println(new Thé().goût(2));
    }
}

abstract class Appliance {
    abstract int watts();
}

class Kettle extends Appliance {
    int degrees;

    int boil(int target, String unused) {
        degrees = clamp(target);
        return degrees;
    }

    private int clamp(int target) {
        return Math.min(target, 100);
    }

    void whistle() {
        System.out.println("minutes: " + degrees);
    }

    void pour(long millilitres) {
        degrees = 0;
    }

    void neverCalled() {}

    @Override
    int watts() {
        return 2000;
    }
}

interface Leaf {
    int steep(int degrees);
}

class Green implements Leaf {
    @Override
    public int steep(int degrees) {
        return 2;
    }
}

class Black implements Leaf {
    int strength = 4;

    @Override
    public int steep(int degrees) {
        return strength;
    }
}

class Units {
    static int toCelsius(int fahrenheit) {
        return (fahrenheit - 32) * 5 / 9;
    }
}

class Labels {
    static String describe(int minutes) {
        return "minutes: " + minutes;
    }
}

class Thé {
    int goût(int cups) {
        return cups;
    }
}
