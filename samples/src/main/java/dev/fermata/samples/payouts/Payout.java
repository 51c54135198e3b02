package dev.fermata.samples.payouts;

import java.math.BigDecimal;

/**
 * Money that is owed to a seller, and the state of the workflow that pays it.
 *
 * @param amount in euros
 */
public record Payout(String id, String seller, BigDecimal amount) {
    private static final BigDecimal LARGE = BigDecimal.valueOf(5_000);

    boolean isLarge() {
        return amount.compareTo(LARGE) > 0;
    }

    String title() {
        return "Pay " + amount.toPlainString() + " EUR to " + seller;
    }
}
