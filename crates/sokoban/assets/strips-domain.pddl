; Sokoban's rules without action costs, for the problems that `sokoban convert --to strips` prints.
; The names and the order of the arguments are the planning competitions', so that plans fit both.

(define (domain sokoban-sequential)
  (:requirements :strips :typing)
  (:types thing location direction - object
          player stone - thing)

  (:predicates
    ; The board, which never changes.
    (move-dir ?here ?next - location ?way - direction)
    (is-goal ?cell - location)
    (is-nongoal ?cell - location)
    ; The position. A wall is a location that is never clear.
    (at ?piece - thing ?cell - location)
    (clear ?cell - location)
    (at-goal ?box - stone))

  (:action move
    :parameters (?pusher - player ?here ?next - location ?way - direction)
    :precondition (and (move-dir ?here ?next ?way) (at ?pusher ?here) (clear ?next))
    :effect (and (at ?pusher ?next) (not (at ?pusher ?here))
                 (clear ?here) (not (clear ?next))))

  ; STRIPS has no conditional effects, so a push is two actions that differ only in `at-goal`.
  (:action push-to-goal
    :parameters (?pusher - player ?box - stone ?here ?next ?beyond - location ?way - direction)
    :precondition (and (move-dir ?here ?next ?way) (move-dir ?next ?beyond ?way) (is-goal ?beyond)
                       (at ?pusher ?here) (at ?box ?next) (clear ?beyond))
    :effect (and (at ?pusher ?next) (not (at ?pusher ?here))
                 (at ?box ?beyond) (not (at ?box ?next))
                 (clear ?here) (not (clear ?beyond))
                 (at-goal ?box)))

  (:action push-to-nongoal
    :parameters (?pusher - player ?box - stone ?here ?next ?beyond - location ?way - direction)
    :precondition (and (move-dir ?here ?next ?way) (move-dir ?next ?beyond ?way) (is-nongoal ?beyond)
                       (at ?pusher ?here) (at ?box ?next) (clear ?beyond))
    :effect (and (at ?pusher ?next) (not (at ?pusher ?here))
                 (at ?box ?beyond) (not (at ?box ?next))
                 (clear ?here) (not (clear ?beyond))
                 (not (at-goal ?box)))))
