package dev.fermata.samples.invoices;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.stream.Stream;

/** The message that the accounting system sends. One that breaks a rule is parked with that rule. */
public record Invoice(String number, String supplier, BigDecimal amount, String costCentre, String enteredBy) {
    public Invoice {
        if (amount == null
                || amount.signum() <= 0
                || Stream.of(number, supplier, costCentre, enteredBy).anyMatch(Invoice::isBlank)) {
            throw new IllegalArgumentException(
                    "An invoice needs a number, a supplier, a positive amount, a cost centre and who entered it.");
        }
        // The number is the business key, so a stray space would have an invoice paid twice.
        number = number.strip();
        // The directory's names are in lower case, and "Olga" must not be able to approve as "olga".
        enteredBy = enteredBy.strip().toLowerCase(Locale.ROOT);
        costCentre = costCentre.strip().toLowerCase(Locale.ROOT);
    }

    boolean isAtLeast(int euros) {
        return amount.compareTo(BigDecimal.valueOf(euros)) >= 0;
    }

    boolean isAbove(int euros) {
        return amount.compareTo(BigDecimal.valueOf(euros)) > 0;
    }

    private static boolean isBlank(String text) {
        return text == null || text.isBlank();
    }
}
