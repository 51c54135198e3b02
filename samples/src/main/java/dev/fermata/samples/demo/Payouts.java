package dev.fermata.samples.demo;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.samples.payouts.NightlyPayouts;
import dev.fermata.samples.payouts.Payout;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The nightly payouts, with made-up sellers and a bank that moves no money. Last night's run is made up for. */
final class Payouts implements DemoSample {
    /** A day can have 25 hours. */
    private static final Duration SINCE_LAST_NIGHT = Duration.ofHours(25);

    private final NightlyPayouts payouts = new NightlyPayouts(Payouts::earnedOn, (reference, payee, amount) -> {});

    @Override
    public void register(FermataBuilder builder) {
        builder.register(payouts.workflow());
    }

    @Override
    public void declareSchedules(FermataBuilder builder) {
        builder.schedule(payouts.schedule());
    }

    @Override
    public List<Hint> seed(Fermata fermata) {
        Instant now = Instant.now();
        fermata.schedules().backfill(NightlyPayouts.SCHEDULE, now.minus(SINCE_LAST_NIGHT), now);
        return List.of();
    }

    private static List<Payout> earnedOn(LocalDate day, @Nullable String afterId, int limit) {
        return Stream.of(
                        new Payout(day + "-1", "Alder Books", new BigDecimal("212.40")),
                        new Payout(day + "-2", "Birch Pianos", new BigDecimal("18900.00")),
                        new Payout(day + "-3", "Cedar Tea", new BigDecimal("76.15")))
                .filter(payout -> afterId == null || payout.id().compareTo(afterId) > 0)
                .limit(limit)
                .toList();
    }
}
