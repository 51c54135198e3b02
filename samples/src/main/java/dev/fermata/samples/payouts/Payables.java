package dev.fermata.samples.payouts;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The application's record of what it owes. */
@FunctionalInterface
public interface Payables {
    /** The next payouts of a day in the order of their ids, from the first if there is no id to go on after. */
    List<Payout> earnedOn(LocalDate day, @Nullable String afterId, int limit) throws IOException;
}
