package dev.fermata.faults.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Sends the signals that Java cannot. */
final class Signals {
    private Signals() {}

    static void send(String signal, long pid) {
        try {
            Process kill = new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pid).start();
            if (kill.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("Process " + pid + " could not be sent SIG" + signal + ".");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
