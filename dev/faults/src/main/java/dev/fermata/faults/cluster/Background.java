package dev.fermata.faults.cluster;

import java.io.IOException;

/** Threads that read a pipe or a socket until it is closed. */
final class Background {
    interface Reading {
        void run() throws IOException;
    }

    private Background() {}

    static void start(String name, Reading reading) {
        Thread thread = new Thread(
                () -> {
                    try {
                        reading.run();
                    } catch (IOException expected) {
                        // That is how a fault ends it.
                    }
                },
                name);
        thread.setDaemon(true);
        thread.start();
    }
}
