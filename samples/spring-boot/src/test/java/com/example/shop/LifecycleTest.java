package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.example.shop.fermata.FermataInstance;
import com.example.shop.refund.Payouts;
import com.example.shop.refund.Refund;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class LifecycleTest {
    /** Not a configuration class, so that the scan in other tests does not find it. */
    static class Probe implements SmartInitializingSingleton {
        final CountDownLatch stepRuns = new CountDownLatch(1);
        final FermataInstance instance;
        boolean ranBeforeAllBeansWereReady = true;

        Probe(FermataInstance instance) {
            this.instance = instance;
        }

        @Override
        public void afterSingletonsInstantiated() {
            ranBeforeAllBeansWereReady = instance.isRunning();
        }

        /** Its step waits for the shutdown, and only then uses the application's pool. */
        @Bean
        Workflow<String> slow(Payouts payouts) {
            return Workflow.define(
                    "slow",
                    1,
                    String.class,
                    flow -> flow.step("wait", order -> {
                                stepRuns.countDown();
                                await().atMost(Duration.ofSeconds(60))
                                        .until(() -> instance.get()
                                                .health()
                                                .problems()
                                                .containsKey("shutdown"));
                                return payouts.book(new Refund(order, 1)).orderNumber();
                            })
                            .end("paid"));
        }
    }

    @Test
    void workersStartAfterAllBeansAndAStepFinishesBeforeThePoolCloses() throws InterruptedException {
        String url = Databases.newUrl();

        try (ConfigurableApplicationContext context = new SpringApplicationBuilder(ShopApplication.class, Probe.class)
                .web(WebApplicationType.NONE)
                .run("--spring.datasource.url=" + url)) {
            Probe probe = context.getBean(Probe.class);
            assertThat(probe.ranBeforeAllBeansWereReady).isFalse();
            @SuppressWarnings("unchecked")
            Workflow<String> slow = context.getBean("slow", Workflow.class);
            probe.instance.get().start(slow, "last");
            assertThat(probe.stepRuns.await(60, TimeUnit.SECONDS)).isTrue();
        }

        JdbcTemplate afterwards = new JdbcTemplate(new DriverManagerDataSource(url));
        assertThat(afterwards.queryForList("select order_number from payout", String.class))
                .containsExactly("last");
        assertThat(afterwards.queryForList("select outcome from fermata.execution", String.class))
                .containsExactly("paid");
    }
}
