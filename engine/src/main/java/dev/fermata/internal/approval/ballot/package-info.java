/**
 * Who may vote on a suspension, and when the votes decide it. Pure.
 *
 * <p>A new approval rule is declared in {@code ApprovalRules}. Where it is enforced depends on what it limits:
 *
 * <ul>
 *   <li>who may act: {@code ApprovalOpener} resolves it into {@link Eligibility} when the approval opens,
 *       {@link VotingRights} enforces it, and {@link Audience} applies it to the inbox;
 *   <li>when the votes decide: {@link LevelVoters};
 *   <li>which approvals may open: {@link LevelValidator};
 *   <li>what a decision must contain: {@code VoteRules.requireValidContent}.
 * </ul>
 */
@NullMarked
package dev.fermata.internal.approval.ballot;

import org.jspecify.annotations.NullMarked;
