groups:
  - name: vitrine
    rules:
      # Silence this one for the hours in which the kiosks are switched off at the wall.
      - alert: KioskUnreachable
        expr: up{job="vitrine"} == 0
        for: 10m
      - alert: KioskUnhealthy
        expr: vitrine_healthy == 0
        for: 5m
      - alert: KioskRestarting
        expr: resets(vitrine_frames_total[1h]) > 3
      - alert: KioskStuttering
        expr: rate(vitrine_missed_frames_total[1h]) / rate(vitrine_frames_total[1h]) > 0.1
        for: 1h
      # The touch panel may have failed.
      - alert: KioskUntouched
        expr: increase(vitrine_visits_total[3d]) == 0 and vitrine_visits_total offset 3d
