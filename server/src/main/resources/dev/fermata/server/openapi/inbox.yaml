paths:
  /api/v1/inbox:
    get:
      operationId: listInbox
      summary: List what waits for the caller, soonest deadline first
      description: What they can still vote on, or must correct. An admin's inbox, too, holds only what they are asked.
      tags: [Suspensions]
      parameters:
        - name: source
          in: query
          description: Asked in person, asked through a group, or as someone's delegate or substitute.
          schema: {type: string, enum: [own, groups, others]}
        - $ref: '#/components/parameters/inboxWorkflow'
        - $ref: '#/components/parameters/inboxText'
        - $ref: '#/components/parameters/inboxDueBefore'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200': {$ref: '#/components/responses/Suspensions'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/inbox/counts:
    get:
      operationId: countInbox
      summary: Count what waits for the caller
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/inboxWorkflow'
        - $ref: '#/components/parameters/inboxText'
        - $ref: '#/components/parameters/inboxDueBefore'
      responses:
        '200':
          description: Counting stops at 1,000. The total counts a suspension once, even if it has several sources.
          content:
            application/json:
              schema:
                type: object
                required: [total, own, groups, others]
                properties:
                  total: {type: integer}
                  own: {type: integer}
                  groups: {type: integer}
                  others: {type: integer}
        default: {$ref: '#/components/responses/Problem'}

components:
  parameters:
    inboxWorkflow: {name: workflow, in: query, schema: {type: string}}
    inboxText: {name: text, in: query, description: Part of the title in any letter case., schema: {type: string}}
    inboxDueBefore: {name: dueBefore, in: query, schema: {type: string, format: date-time}}
