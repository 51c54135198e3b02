package dev.fermata.suspension;

/** What one sweep did. */
public interface SweepResult {
    /** How many suspensions this sweep expired. */
    int expired();

    /** How many it could not expire. They are backed off, and show their {@link Suspension#sweepError}. */
    int failed();
}
