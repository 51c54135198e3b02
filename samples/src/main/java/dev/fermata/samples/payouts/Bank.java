package dev.fermata.samples.payouts;

import java.io.IOException;
import java.math.BigDecimal;

/** The outside system that moves the money. */
@FunctionalInterface
public interface Bank {
    /** Makes one transfer for each reference, however often it is asked. */
    void transfer(String reference, String payee, BigDecimal amount) throws IOException;
}
