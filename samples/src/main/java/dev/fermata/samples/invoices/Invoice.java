package dev.fermata.samples.invoices;

import java.math.BigDecimal;

/** The message that a supplier's system sends. One that breaks a rule is parked with that rule. */
public record Invoice(String number, String supplier, BigDecimal amount) {
    public Invoice {
        if (isBlank(number) || isBlank(supplier) || amount == null || amount.signum() <= 0) {
            throw new IllegalArgumentException("An invoice needs a number, a supplier and a positive amount.");
        }
        // The number is the business key, so a stray space would have an invoice paid twice.
        number = number.strip();
    }

    private static boolean isBlank(String text) {
        return text == null || text.isBlank();
    }
}
