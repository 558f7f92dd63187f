;; Finds the centres of clusters of points, by the k-means method.
(import (scheme base) (scheme write))

(define-record-type cluster
  (make-cluster x y sum-x sum-y size)
  cluster?
  (x cluster-x set-cluster-x!)
  (y cluster-y set-cluster-y!)
  (sum-x cluster-sum-x set-cluster-sum-x!)
  (sum-y cluster-sum-y set-cluster-sum-y!)
  (size cluster-size set-cluster-size!))

(define (scatter count step)
  (do ((i 0 (+ i 1))
       (numbers '() (cons (* 0.001 (modulo (* i i step) 1009)) numbers)))
      ((>= i count) (list->vector numbers))))

(define (distance cluster x y)
  (+ (square (- x (cluster-x cluster))) (square (- y (cluster-y cluster)))))

(define (nearest clusters x y)
  (let loop ((k 0) (best 0) (least #f))
    (if (>= k (length clusters))
        (list-ref clusters best)
        (let ((d (distance (list-ref clusters k) x y)))
          (if (or (not least) (< d least))
              (loop (+ k 1) k d)
              (loop (+ k 1) best least))))))

(define (join! cluster x y)
  (set-cluster-sum-x! cluster (+ (cluster-sum-x cluster) x))
  (set-cluster-sum-y! cluster (+ (cluster-sum-y cluster) y))
  (set-cluster-size! cluster (+ (cluster-size cluster) 1.0)))

(define (recentre! cluster)
  (set-cluster-x! cluster (/ (cluster-sum-x cluster) (cluster-size cluster)))
  (set-cluster-y! cluster (/ (cluster-sum-y cluster) (cluster-size cluster)))
  (set-cluster-sum-x! cluster 0.0)
  (set-cluster-sum-y! cluster 0.0)
  (set-cluster-size! cluster 0.0))

(define xs (scatter 20000 7))
(define ys (scatter 20000 601))

(define clusters
  (do ((k 0 (+ k 1))
       (clusters '() (cons (make-cluster (vector-ref xs k) (vector-ref ys k) 0 0 0) clusters)))
      ((>= k 16) clusters)))

(do ((pass 0 (+ pass 1)))
    ((>= pass 100))
  (do ((i 0 (+ i 1)))
      ((>= i (vector-length xs)))
    (let ((x (vector-ref xs i)) (y (vector-ref ys i)))
      (join! (nearest clusters x y) x y)))
  (for-each recentre! clusters))

(display (cluster-x (car clusters)))
(newline)
