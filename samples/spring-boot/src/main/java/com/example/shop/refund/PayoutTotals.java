package com.example.shop.refund;

import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** An hourly job on the application's own Quartz scheduler, which has nothing to do with Fermata's. */
@Configuration(proxyBeanMethods = false)
class PayoutTotals {
    record RecordTotal(Payouts payouts) implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            payouts.recordTotal();
        }
    }

    @Bean
    JobDetail payoutTotalJob() {
        return JobBuilder.newJob(RecordTotal.class)
                .withIdentity("payout-total")
                .storeDurably()
                .build();
    }

    @Bean
    Trigger payoutTotalTrigger(JobDetail payoutTotalJob) {
        return TriggerBuilder.newTrigger()
                .forJob(payoutTotalJob)
                .withIdentity("payout-total")
                .withSchedule(SimpleScheduleBuilder.repeatHourlyForever())
                .build();
    }
}
