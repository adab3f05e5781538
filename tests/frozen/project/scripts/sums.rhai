fn total(rows) {
    let sum = 0;
    for row in rows {
        sum += row.worth;
    }
    sum
}
