package dev.fermata.internal.ballot;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Assignees;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LadderTest {
    @Test
    void aQuorumThatIsOutOfReachNamesTheGroupWithoutMembers() {
        Level level = Level.of(Assignees.group("Finance"), Expiry.after(Duration.ofHours(1)))
                .withQuorum(Quorum.of(2));
        Electorate first = Ladder.first(level, Roll.OPEN, 0);

        assertThatThrownBy(() -> Ladder.checked(first, List.of(level), 0, Map.of("Finance", List.of())))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageEndingWith("nobody is left. The directory has no members for the group \"Finance\".");
    }
}
