package dev.fermata.internal.approval.ballot;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.identity.Assignees;
import dev.fermata.json.Json;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class AutoApprovalTest {
    private static final Level ONE = Level.of(Assignees.group("finance"), Expiry.after(Duration.ofHours(1)));
    private static final ApprovalRules NONE = ApprovalRules.none();

    @Test
    void editsNeedAnyOnePersonAtEveryLevel() {
        ApprovalRules editable = NONE.withEditable("amount");
        List<Level> threeThenOne = List.of(ONE.withQuorum(Quorum.of(3)), ONE);

        assertThatThrownBy(() -> AutoApproval.check(threeThenOne, editable)).hasMessageContaining("editable");
        assertThatCode(() -> AutoApproval.check(threeThenOne, NONE)).doesNotThrowAnyException();
        assertThatCode(() -> AutoApproval.check(List.of(ONE, ONE), editable)).doesNotThrowAnyException();
    }

    @Test
    void theClockPassesNeitherARejectionNorAForm() {
        List<Level> tolerant = List.of(ONE.withQuorum(Quorum.anyOne().toleratingRejections()), ONE);
        ApprovalRules form = NONE.withForm(Json.parse("{\"type\": \"object\"}"));

        assertThatThrownBy(() -> AutoApproval.check(tolerant, NONE)).hasMessageContaining("tolerate rejections");
        assertThatThrownBy(() -> AutoApproval.check(List.of(ONE), form)).hasMessageContaining("have a form");
    }
}
