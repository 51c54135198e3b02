/** Amazon SQS as a source and a destination of messages. Start at {@link dev.fermata.sqs.SqsQueue}. */
@NullMarked
package dev.fermata.sqs;

import org.jspecify.annotations.NullMarked;
