package dev.fermata.internal.addon.shared;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import dev.fermata.suspension.Quorum;

/** A quorum in JSON is a number of people or a word. */
public final class QuorumJson {
    private enum Word {
        ALL,
        ONE_FROM_EACH_GROUP
    }

    private QuorumJson() {}

    public static Quorum read(Json json) {
        if (!json.toString().startsWith("\"")) {
            return Quorum.of(JsonBinding.readInput(json.toString(), Integer.class));
        }
        String name = json.as(String.class);
        Word word = EnumNames.find(Word.class, name)
                .orElseThrow(() -> new InvalidInputException(
                        text("approval.unknownQuorum", Text.quote(name), EnumNames.all(Word.class))));
        return word == Word.ALL ? Quorum.all() : Quorum.oneFromEachGroup();
    }

    public static Json write(Quorum quorum) {
        return switch (quorum.kind()) {
            case PEOPLE -> Json.of(quorum.people());
            case ALL -> Json.of(EnumNames.of(Word.ALL));
            case ONE_FROM_EACH_GROUP -> Json.of(EnumNames.of(Word.ONE_FROM_EACH_GROUP));
        };
    }
}
