package dev.fermata.internal.execution.sweep;

import dev.fermata.internal.schedule.cron.Cron;
import java.util.Date;
import org.jspecify.annotations.Nullable;
import org.quartz.CronTrigger;
import org.quartz.ScheduleBuilder;
import org.quartz.impl.triggers.CronTriggerImpl;
import org.quartz.spi.MutableTrigger;

/**
 * Builds a Quartz cron trigger that takes its times from {@link Cron}, so that an expression means the same for the
 * sweep as for a schedule. After missed times it fires once.
 */
final class CronSchedule extends ScheduleBuilder<CronTrigger> {
    private final Cron cron;

    CronSchedule(Cron cron) {
        this.cron = cron;
    }

    @Override
    @SuppressWarnings({"JavaUtilDate", "serial"}) // Quartz takes only dates, and does not serialize triggers in memory.
    protected MutableTrigger build() {
        CronTriggerImpl trigger = new CronTriggerImpl() {
            @Override
            protected @Nullable Date getTimeAfter(Date time) {
                return cron.after(time.toInstant()).map(Date::from).orElse(null);
            }
        };
        trigger.setMisfireInstruction(CronTrigger.MISFIRE_INSTRUCTION_FIRE_ONCE_NOW);
        return trigger;
    }
}
