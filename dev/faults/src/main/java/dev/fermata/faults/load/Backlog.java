package dev.fermata.faults.load;

import dev.fermata.faults.cluster.Postgres;
import dev.fermata.faults.ledger.TrueClock;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;

/** Watches whether the cluster keeps up. Behind a long backlog, no vote would come near its deadline. */
final class Backlog {
    private static final String IS_LONG = """
            select exists (select from fermata.work offset 250) or exists (select from fermata.outbox offset 4000)
                or exists (select from fermata.tracked_message where ended_at is null offset 250)""";

    private final Postgres postgres;
    private final TrueClock clock;
    private volatile boolean isLong;
    private volatile boolean stopped;

    Backlog(Postgres postgres, TrueClock clock) {
        this.postgres = postgres;
        this.clock = clock;
        new Thread(this::watch, "backlog").start();
    }

    boolean isLong() {
        return isLong && !stopped;
    }

    void stop() {
        stopped = true;
    }

    private void watch() {
        while (!stopped) {
            try (Connection connection = postgres.connect();
                    PreparedStatement query = connection.prepareStatement(IS_LONG)) {
                while (!stopped) {
                    try (ResultSet row = query.executeQuery()) {
                        isLong = row.next() && row.getBoolean(1);
                    }
                    clock.sleep(Duration.ofMillis(200));
                }
            } catch (SQLException away) {
                isLong = false;
                clock.sleep(Duration.ofMillis(200));
            }
        }
    }
}
