package dev.fermata.samples.access;

import java.io.IOException;
import java.util.UUID;

/** The outside system that lets people in. Each grant has a ticket, so that ending one leaves the person's others. */
public interface Production {
    /** Granting the same ticket again changes nothing. */
    void grant(UUID ticket, String engineer, String system) throws IOException;

    /** Does nothing if the ticket was never granted, or is already revoked. */
    void revoke(UUID ticket) throws IOException;
}
