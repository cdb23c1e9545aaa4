from django.urls import include, path

from game.events import entrant_views, organiser_views, pages

event_patterns = [
    path("", pages.show, {"page": "events/event.html"}, name="event"),
    path("screen/", pages.show, {"page": "events/screen.html"}, name="event_screen"),
    path("slips/", pages.show, {"page": "events/slips.html"}, name="event_slips"),
    path("news/", pages.news, name="event_news"),
    path("results.json", pages.results, name="event_results"),
    path("standings.csv", pages.standings, name="event_standings"),
    path("join/", entrant_views.join, name="join_event"),
    path("leave/", entrant_views.leave, name="leave_event"),
    path("controls/<slug:secret>/", entrant_views.take_controls, name="take_controls"),
    path("seat/<int:member_id>/<slug:key>/", entrant_views.take_seat, name="take_seat"),
    path("run/", organiser_views.controls, name="run_event"),
    path("stage/", organiser_views.stage, name="event_stage"),
    path("result/", organiser_views.result, name="event_result"),
    path("entrants/", organiser_views.entrants, name="event_entrants"),
    path("pair/", organiser_views.pair, name="event_pair"),
    path("withdraw/<int:member_id>/", organiser_views.withdraw, name="event_withdraw"),
    path("new-phone/<int:member_id>/", organiser_views.new_phone, name="event_new_phone"),
    path("finish/", organiser_views.stop, name="event_finish"),
    path("delete/", organiser_views.delete, name="event_delete"),
]

urlpatterns = [
    path("events/", entrant_views.make, name="events"),
    path("events/<slug:event_id>/", include(event_patterns)),
]
