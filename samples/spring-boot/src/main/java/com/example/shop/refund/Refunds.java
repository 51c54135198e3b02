package com.example.shop.refund;

import com.example.shop.fermata.FermataInstance;
import dev.fermata.identity.Actor;
import dev.fermata.suspension.ActionResult;
import dev.fermata.workflow.Workflow;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Each method changes the shop's table and the execution in one transaction. */
@Service
public class Refunds {
    private final JdbcClient jdbc;
    private final FermataInstance fermata;
    private final Workflow<Refund> workflow;

    Refunds(JdbcClient jdbc, FermataInstance fermata, Workflow<Refund> workflow) {
        this.jdbc = jdbc;
        this.fermata = fermata;
        this.workflow = workflow;
    }

    // example: docs/guides/spring-boot.md
    @Transactional
    public UUID request(Refund refund) {
        UUID id = fermata.inTransaction().start(workflow, refund).id();
        jdbc.sql("insert into refund (order_number, euros, execution_id) values (?, ?, ?)")
                .params(refund.orderNumber(), refund.euros(), id)
                .update(); // If this fails, nothing has started.
        return id;
    }
    // end of example

    /** Returns false if the approval came too late, or someone else had decided. */
    @Transactional
    public boolean approve(UUID suspensionId, Actor manager) {
        ActionResult result = fermata.inTransaction().suspensions().approve(suspensionId, manager);
        if (result.isAccepted()) {
            jdbc.sql("update refund set approved_by = ? where execution_id = ?")
                    .params(manager.id(), result.suspension().executionId())
                    .update();
        }
        return result.isAccepted();
    }
}
