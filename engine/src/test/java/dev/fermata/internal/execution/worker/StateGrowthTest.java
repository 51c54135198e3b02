package dev.fermata.internal.execution.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.DefinitionId;
import org.junit.jupiter.api.Test;

class StateGrowthTest {
    private static final StateGrowth.Step FETCH = new StateGrowth.Step(new DefinitionId("order", 1), "fetch");
    private static final StateGrowth.Step CHARGE = new StateGrowth.Step(new DefinitionId("order", 1), "charge");

    private final StateGrowth growth = new StateGrowth();

    @Test
    void aStepReservesWhatItHasLatelyAddedToStates() throws InterruptedException {
        growth.observe(FETCH, Limits.JSON_BYTES);
        growth.observe(CHARGE, Limits.SMALL_BYTES);

        assertThat(growth.reserve(FETCH)).isEqualTo(Limits.JSON_BYTES);
        assertThat(growth.reserve(CHARGE)).isZero();

        for (int i = 0; i < 40; i++) {
            growth.observe(FETCH, 0);
        }
        assertThat(growth.reserve(FETCH)).isZero();
    }
}
