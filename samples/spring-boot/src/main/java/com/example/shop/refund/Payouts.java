package com.example.shop.refund;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** An ordinary service, which knows nothing of Fermata. */
@Service
public class Payouts {
    private final JdbcClient jdbc;

    Payouts(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Transactional
    public Refund book(Refund refund) {
        jdbc.sql("insert into payout (order_number, euros) values (:orderNumber, :euros)")
                .paramSource(refund)
                .update();
        return refund;
    }

    @Transactional
    public void recordTotal() {
        jdbc.sql("insert into payout_total (euros) select coalesce(sum(euros), 0) from payout")
                .update();
    }
}
