/** Azure Storage queues as a source and a destination of messages. Start at {@link dev.fermata.azure.AzureQueue}. */
@NullMarked
package dev.fermata.azure;

import org.jspecify.annotations.NullMarked;
