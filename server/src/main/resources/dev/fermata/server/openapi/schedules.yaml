paths:
  /api/v1/schedules:
    post:
      operationId: createSchedule
      summary: Create a schedule
      description: For admins, like all that concerns schedules. The same schedule again answers 200.
      tags: [Schedules]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewSchedule'}
      responses:
        '201':
          description: It has been created.
          headers:
            Location: {$ref: '#/components/headers/Location'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Schedule'}
        '200': {$ref: '#/components/responses/Schedule'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/KeyConflict'}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: listSchedules
      summary: List schedules by name
      tags: [Schedules]
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Schedule'}}
                  next: {$ref: '#/components/schemas/Next'}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/schedules/{name}:
    get:
      operationId: getSchedule
      summary: Read a schedule
      tags: [Schedules]
      parameters:
        - $ref: '#/components/parameters/scheduleName'
      responses:
        '200': {$ref: '#/components/responses/Schedule'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteSchedule
      summary: Remove a schedule and its list of runs
      description: Answers with the schedule as it last was. One that this instance declares in code is refused with 422.
      tags: [Schedules]
      parameters:
        - $ref: '#/components/parameters/scheduleName'
      responses:
        '200': {$ref: '#/components/responses/Schedule'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/schedules/{name}/preview:
    get:
      operationId: previewSchedule
      summary: List a schedule's next slots
      tags: [Schedules]
      parameters:
        - $ref: '#/components/parameters/scheduleName'
        - $ref: '#/components/parameters/slotCount'
      responses:
        '200': {$ref: '#/components/responses/Slots'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/schedules/{name}/runs:
    get:
      operationId: listRuns
      summary: List a schedule's runs, latest slot first
      tags: [Schedules]
      parameters:
        - $ref: '#/components/parameters/scheduleName'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Run'}}
                  next: {$ref: '#/components/schemas/Next'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/schedules/{name}/pause:
    post:
      operationId: pauseSchedule
      summary: Pause the timetable and the queued runs
      tags: [Schedules]
      parameters:
        - $ref: '#/components/parameters/scheduleName'
      responses:
        '200': {$ref: '#/components/responses/Schedule'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/schedules/{name}/resume:
    post:
      operationId: resumeSchedule
      summary: Resume the queued runs and the timetable
      tags: [Schedules]
      parameters:
        - $ref: '#/components/parameters/scheduleName'
      responses:
        '200': {$ref: '#/components/responses/Schedule'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/schedules/{name}/run-now:
    post:
      operationId: runScheduleNow
      summary: Add a run for the present moment
      description: |
        Each request adds one, unless it repeats the `Idempotency-Key` of a run that the schedule keeps. It is queued if it
        may not overlap, or if only another instance can start it.
      tags: [Schedules]
      parameters:
        - $ref: '#/components/parameters/scheduleName'
        - $ref: '#/components/parameters/idempotencyKey'
      responses:
        '200': {$ref: '#/components/responses/Run'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/schedules/{name}/backfill:
    post:
      operationId: backfillSchedule
      summary: Queue the past slots of a range that have not started
      description: Answers with the slots that this request queued. Safe to repeat.
      tags: [Schedules]
      parameters:
        - $ref: '#/components/parameters/scheduleName'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Backfill'}
      responses:
        '200': {$ref: '#/components/responses/Slots'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/timetable/preview:
    get:
      operationId: previewTimetable
      summary: List the next slots of a cron expression or an interval
      tags: [Schedules]
      parameters:
        - {name: cron, in: query, schema: {type: string}}
        - {name: every, in: query, schema: {$ref: '#/components/schemas/Duration'}}
        - {name: alignedTo, in: query, schema: {type: string, format: date-time}}
        - {name: zone, in: query, required: true, schema: {type: string}}
        - $ref: '#/components/parameters/slotCount'
      responses:
        '200': {$ref: '#/components/responses/Slots'}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}

components:
  parameters:
    scheduleName: {name: name, in: path, required: true, schema: {type: string}}
    slotCount: {name: count, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 10}}

  responses:
    Schedule:
      description: The schedule.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Schedule'}
    Run:
      description: The run.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Run'}
    Slots:
      description: The slots, oldest first.
      content:
        application/json:
          schema:
            type: object
            required: [slots]
            properties:
              slots: {type: array, items: {type: string, format: date-time}}

  schemas:
    MissedSlots:
      description: Which missed slots run. None, the latest (the default), or the latest up to `catchUpLimit`.
      type: string
      enum: [skip, once, all]
    Overlap:
      description: What becomes of a slot while an earlier run has not ended. `skip` by default.
      type: string
      enum: [skip, queue, allow]
    NewSchedule:
      description: Has either `cron` or `every`.
      type: object
      additionalProperties: false
      required: [name, workflow, input, zone]
      properties:
        name: {type: string, maxLength: 100}
        workflow: {type: string}
        input: {$ref: '#/components/schemas/Json'}
        cron: {type: string, description: "Five Unix fields, a nickname, or Quartz's form.", example: 30 2 * * 1-5}
        every: {$ref: '#/components/schemas/Duration'}
        alignedTo: {type: string, format: date-time, description: A slot from which `every` counts.}
        zone: {type: string, example: Europe/Berlin}
        missedSlots: {$ref: '#/components/schemas/MissedSlots'}
        catchUpLimit: {type: integer, minimum: 1, maximum: 1000, description: The default is 10.}
        overlap: {$ref: '#/components/schemas/Overlap'}
    Schedule:
      type: object
      required:
        [name, workflow, input, cron, every, alignedTo, zone, missedSlots, catchUpLimit, overlap, declared, paused,
         pausedBy, nextSlot, overdue, queuedRuns, lastExecutionId, error]
      properties:
        name: {type: string}
        workflow: {type: string}
        input: {$ref: '#/components/schemas/Json'}
        cron: {type: string, nullable: true}
        every: {type: string, nullable: true, example: PT15M}
        alignedTo: {type: string, format: date-time, nullable: true}
        zone: {type: string}
        missedSlots: {$ref: '#/components/schemas/MissedSlots'}
        catchUpLimit: {type: integer}
        overlap: {$ref: '#/components/schemas/Overlap'}
        declared: {type: boolean, description: Whether it comes from code. Then `input` is null.}
        paused: {type: boolean}
        pausedBy: {type: string, nullable: true, description: Who paused it. Null if the application itself did.}
        nextSlot: {type: string, format: date-time, nullable: true, description: Null in a pause or after the last slot.}
        overdue: {type: boolean, description: Whether `nextSlot` is over a minute late.}
        queuedRuns: {type: integer}
        lastExecutionId: {type: string, format: uuid, nullable: true}
        error: {type: string, nullable: true, description: Why it last failed to start a run. The next start clears it.}
    Run:
      type: object
      required: [slot, cause, status, executionId, error]
      properties:
        slot: {type: string, format: date-time}
        cause: {type: string, enum: [timetable, manual, backfill]}
        status: {type: string, enum: [queued, started, skipped, failed]}
        executionId: {type: string, format: uuid, nullable: true}
        error: {type: string, nullable: true}
    Backfill:
      description: Both ends are included. The range may hold 1,000 slots.
      type: object
      additionalProperties: false
      required: [from, to]
      properties:
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
