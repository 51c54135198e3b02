package dev.fermata.internal.background;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.quartz.DisallowConcurrentExecution;
import org.quartz.Job;
import org.quartz.JobExecutionContext;
import org.quartz.JobKey;
import org.quartz.SimpleTrigger;
import org.quartz.Trigger;

class JobSchedulerTest {
    private final BlockingQueue<Trigger> fired = new LinkedBlockingQueue<>();
    private final JobScheduler jobScheduler = new JobScheduler(new JobHealth());
    private final ScheduledJob job = jobScheduler.add("job", new RecordingJob());

    @DisallowConcurrentExecution
    private class RecordingJob implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            fired.add(context.getTrigger());
        }
    }

    @AfterEach
    void stop() {
        jobScheduler.stop();
    }

    @Test
    void aJobRepeatsOnOneRecurringTrigger() throws InterruptedException {
        jobScheduler.start();
        job.repeatEvery(ofMillis(20));

        for (int run = 0; run < 3; run++) {
            assertThat(nextFired()).isInstanceOfSatisfying(SimpleTrigger.class, trigger -> {
                assertThat(trigger.getRepeatInterval()).isEqualTo(20);
                assertThat(trigger.getRepeatCount()).isEqualTo(SimpleTrigger.REPEAT_INDEFINITELY);
            });
        }
    }

    @Test
    void onlyARequestThatFallsBeforeTheNextTickGetsAOneShotTrigger() throws Exception {
        job.repeatEvery(ofHours(1));
        jobScheduler.start();
        assertThat(nextFired().getKey().getName()).isEqualTo("recurring");

        job.runWithin(ofHours(2));
        assertThat(requireNonNull(jobScheduler.scheduler()).getTriggersOfJob(JobKey.jobKey("job")))
                .hasSize(1);

        job.runWithin(ofMinutes(30));
        job.runWithin(ofMillis(1));
        assertThat(nextFired().getKey().getName()).isEqualTo("one-shot");
    }

    @Test
    void aRequestFromBeforeTheStartIsKept() throws InterruptedException {
        job.runWithin(Duration.ZERO);
        jobScheduler.start();

        assertThat(nextFired().getKey().getName()).isEqualTo("one-shot");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aJobRunsAlthoughTheClockWasSetBackMeanwhile(boolean recurring) throws InterruptedException {
        AtomicReference<Duration> ahead = new AtomicReference<>(ofHours(1));
        JobScheduler misled =
                new JobScheduler(new JobHealth(), () -> Instant.now().plus(ahead.get()));
        ScheduledJob delayed = misled.add("job", new RecordingJob());
        if (recurring) {
            delayed.repeatEvery(ofMillis(20));
        } else {
            delayed.runWithin(ofMillis(1));
        }
        misled.start();
        try {
            ahead.set(Duration.ZERO);

            for (int run = 0; run < (recurring ? 3 : 1); run++) {
                assertThat(nextFired().getJobKey().getName()).isEqualTo("job");
            }
        } finally {
            misled.stop();
        }
    }

    private Trigger nextFired() throws InterruptedException {
        return requireNonNull(fired.poll(30, TimeUnit.SECONDS), "The job did not run.");
    }
}
